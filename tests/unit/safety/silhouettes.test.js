import { expect, test } from 'vitest';
import { silhouetteOf } from '../../../utils/safety/controls/silhouettes';

/** Points along lines, each given by its corners. */
function drawn(...lines) {
  return lines.flatMap((line) => {
    const corners = line.split(' ').map((corner) => corner.split(',').map(Number));
    return corners.slice(1).flatMap(([x, y], index) => {
      const [fromX, fromY] = corners[index];
      return Array.from({ length: 41 }, (_, at) => ({
        x: fromX + ((x - fromX) * at) / 40,
        y: fromY + ((y - fromY) * at) / 40,
      }));
    });
  });
}

test.each([
  ['a bin', drawn('3,6 21,6', '5,6 5,22 19,22 19,6', '8,6 8,2 16,2 16,6'), 'trash'],
  ['a level plane', drawn('2,21 23,12 2,3 2,10 17,12 2,14 2,21'), 'send'],
  ['a rising plane', drawn('22,2 15,22 11,13 2,9 22,2 11,13'), 'send'],
  ['a house', drawn('2,12 12,2 22,12', '5,10 5,22 19,22 19,10'), undefined],
  ['a play sign', drawn('4,3 22,12 4,21 4,3'), undefined],
  ['a location arrow', drawn('3,11 22,2 13,21 11,13 3,11'), undefined],
  ['nothing', [], undefined],
])('%s', (_, outline, name) => expect(silhouetteOf(outline)).toBe(name));
