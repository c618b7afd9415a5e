import { defineTool } from '../actions/context';
import { z } from '../lib/zod';
import { takeScreenshot } from '../tabs/reading/screenshot';

export const screenshot = defineTool(({ workspace, blobs }) => ({
  name: 'screenshot',
  description: 'See the view as a picture, with refs drawn on it. For canvases, charts and images.',
  parameters: z.object({}),
  plan: () => ({
    intent: { kind: 'read' },
    async run() {
      const { url, width, height, image } = await takeScreenshot(workspace);
      const text = `The view, ${width} by ${height} pixels. Black boxes hide secrets. To click where there is no ref, give click x and y.`;
      return { text, url, images: [await blobs.put('screenshot.jpg', image)] };
    },
  }),
}));
