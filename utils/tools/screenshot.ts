import { defineTool } from '../actions/context';
import { ACTING_ROLES, planRead } from '../agent/tool';
import { msg } from '../i18n/messages';
import { z } from '../lib/zod';
import { takeScreenshot } from '../tabs/reading/screenshot';

export const screenshot = defineTool({
  name: 'screenshot',
  description: 'See the view as a picture, with refs drawn on it. For canvases, charts and images.',
  parameters: z.object({}),
  roles: ACTING_ROLES,
  onlyReads: true,
  needsVision: true,
  isOptional: true,
  label: () => msg('stepScreenshot'),
  routineSteps: () => [],
  plan: planRead(async (_, { workspace, blobs }) => {
    const { url, width, height, shrunk, image } = await takeScreenshot(workspace);
    const scale = shrunk > 1 ? ` The picture is smaller: multiply its x and y by ${shrunk}.` : '';
    const text = `The view, ${width} by ${height} pixels. Black boxes hide secrets. To click where there is no ref, give click x and y.${scale}`;
    return { text, url, images: [await blobs.put('screenshot.jpg', image)] };
  }),
});
