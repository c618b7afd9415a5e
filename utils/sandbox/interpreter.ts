// QuickJS, compiled to WebAssembly. It has the language and nothing else: no network, DOM, storage, timers or modules.
import variant from '@jitl/quickjs-singlefile-browser-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { messageOf } from '../lib/failure';
import type { ScriptInput, ScriptLimits } from '../protocol/offscreen';
import { PRELUDE } from './prelude';

const PAGES_PER_MEGABYTE = 16;
const FIRST_MEGABYTES = 16;
/** Well within the browser's own stack, which the interpreter's calls use too. */
const STACK_BYTES = 128 * 1024;

/** Runs one script. It is never cleaned up, since its worker is thrown away. */
export class Interpreter {
  private running?: { context: QuickJSContext; controls: QuickJSHandle };
  private limits?: ScriptLimits;
  private spentMs = 0;
  private resumedAt = 0;

  /** Runs until the script calls a tool or ends. Gives a `ScriptStep` as JSON, which the script could have forged. */
  async step(input: ScriptInput): Promise<string> {
    try {
      if ('code' in input) await this.start(input);
      else {
        this.resumedAt = performance.now();
        this.invoke('answer', input.result);
      }
      this.running?.context.runtime.executePendingJobs().unwrap();
      const step = this.invoke('next');
      if (!this.isOverdue) return step;
      throw new Error('interrupted');
    } catch (error) {
      const overdue = `The script calculated for over ${(this.limits?.ms ?? 0) / 1000} seconds.`;
      return JSON.stringify({ kind: 'threw', output: this.isOverdue ? overdue : messageOf(error) });
    } finally {
      this.spentMs += performance.now() - this.resumedAt;
    }
  }

  private get isOverdue(): boolean {
    return this.resumedAt > 0 && this.spentMs + performance.now() - this.resumedAt > (this.limits?.ms ?? 0);
  }

  private async start({ code, tools, limits }: Extract<ScriptInput, { code: string }>): Promise<void> {
    // In this build QuickJS cannot count what it allocates, so the memory itself has the limit.
    const wasmMemory = new WebAssembly.Memory({
      initial: FIRST_MEGABYTES * PAGES_PER_MEGABYTE,
      maximum: limits.megabytes * PAGES_PER_MEGABYTE,
    });
    const engine = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
    [this.limits, this.resumedAt] = [limits, performance.now()];
    const context = engine
      .newRuntime({ maxStackSizeBytes: STACK_BYTES, interruptHandler: () => this.isOverdue })
      .newContext();
    const prelude = context.evalCode(PRELUDE, 'prelude').unwrap();
    const given = [
      context.newString(code),
      context.newString(JSON.stringify(tools)),
      context.newNumber(limits.characters),
    ];
    this.running = { context, controls: context.callFunction(prelude, context.undefined, given).unwrap() };
  }

  private invoke(control: 'next' | 'answer', json = ''): string {
    if (!this.running) throw new Error('The script has not begun.');
    const { context, controls } = this.running;
    return context
      .newString(json)
      .consume((argument) =>
        context.callMethod(controls, control, [argument]).unwrap().consume(context.getString.bind(context)),
      );
  }
}
