import { fromBase64 } from '../../../lib/base64';
import { Failure } from '../../../lib/failure';
import type { ActionOf, ActionResult } from '../../../protocol/page-acting';
import { matches } from '../../dom/members';
import type { Refs } from '../../dom/refs';
import { ancestorsOf, contains, descendantsOf } from '../../dom/tree';
import { type ActionContext, done, failed, type PreparedAction } from '../action-context';
import { aimAt } from '../aim';
import { isOperable } from '../facts/controls';
import { moveOn } from '../facts/moves';
import { announceChoice, createTransfer } from '../input/editing';
import { NativeDrag } from '../input/native-drag';
import { chooserOf, orphanedChooser } from './chooser';

const NEARBY_LEVELS = 4;

type FileKind = Pick<File, 'name' | 'type'>;

export function prepareUpload(
  field: Element,
  shown: Element,
  { value, named = [], files = [] }: ActionOf<'fill'>,
  refs: Refs,
): PreparedAction {
  // So that no card asks about an upload that cannot be made.
  const known = chooserOf(field) ?? fileInputNear(field);
  const objection = known && objectionTo(named, known);
  if (objection) throw new Failure(`[${refs.refOf(shown)}] ${objection}`);
  return {
    element: field,
    move: moveOn(shown, 'upload', refs, value),
    perform(context) {
      const transfer = createTransfer();
      for (const { name, type, base64 } of files)
        transfer.items.add(new File([fromBase64(base64, type)], name, { type }));
      return upload(transfer, field, shown, context);
    },
  };
}

async function upload(
  transfer: DataTransfer,
  field: Element,
  shown: Element,
  context: ActionContext,
): Promise<ActionResult> {
  const [mention, files] = [context.mention(shown), [...transfer.files]];
  const names = files.map(({ name }) => name).join(', ');
  const own = chooserOf(field) ?? fileInputNear(field);
  // A transparent field is often far larger than its button, which cuts it off.
  const isVeiled = own !== undefined && contains(shown, own) && getComputedStyle(own).opacity === '0';
  const spot = isOperable(shown) && !isVeiled ? aimAt(shown, context) : undefined;
  const drop = () => spot && new NativeDrag(context.pointer, transfer).drop(spot);
  if (!own && (await context.play(drop))) return done(`Dropped ${names} on ${mention}.`);
  const input = own ?? orphanedChooser();
  if (!input)
    return failed(
      `${mention} has no file field and takes no drop.`,
      'It may make one when clicked; if not, hand over.',
    );
  const objection = objectionTo(files, input);
  if (objection) return failed(`${mention} ${objection}`);
  await context.play(() => {
    input.files = transfer.files;
    announceChoice(input);
  });
  return done(`Gave ${names} to ${mention}.`);
}

function objectionTo(files: FileKind[], input: HTMLInputElement): string | undefined {
  if (files.length > 1 && !input.multiple) return 'takes one file at a time.';
  const refused = files.find((file) => !accepts(input, file));
  return refused && `takes only ${input.accept.slice(0, 100)}, which ${refused.name} is not.`;
}

/** A styled button usually has its hidden input close by. */
function fileInputNear(element: Element): HTMLInputElement | undefined {
  const isFileInput = (part: Element): part is HTMLInputElement => matches(part, 'input[type=file]');
  if (isFileInput(element)) return element;
  for (const box of ancestorsOf(element).take(NEARBY_LEVELS)) {
    const inputs = descendantsOf(box)
      .filter(isFileInput)
      .filter((input) => box === element || !isOperable(input))
      .toArray();
    if (inputs.length === 1) return inputs[0];
    if (inputs.length > 1)
      return inputs.find((input) => [input.previousElementSibling, input.nextElementSibling].includes(element));
  }
  return undefined;
}

/** https://html.spec.whatwg.org/#attr-input-accept */
function accepts({ accept }: HTMLInputElement, { name, type }: FileKind): boolean {
  const kinds = accept.toLowerCase().match(/[^\s,]+/g) ?? ['*'];
  return kinds.some((kind) =>
    kind.startsWith('.') ? name.toLowerCase().endsWith(kind) : type.startsWith(kind.replace(/\*.*/, '')),
  );
}
