import { OpenPage } from './open-page.js';

/** Presses the first Undo of a finished run's panel, lets `run` answer the cards, and gives the undo's ending. */
export async function undo(errand, run, panel) {
  const before = run.eventsOf('run_ended').length;
  const view = panel ?? (await OpenPage.open(errand, 'sidepanel.html'));
  await view.page.bringToFront();
  await view.press('Undo…');
  await view.press('Put them back');
  const hasEnded = () => run.eventsOf('run_ended').length > before;
  while (!hasEnded()) {
    await run.until(() => hasEnded() || run.conversation.openCards.length > 0);
    if (!hasEnded()) await run.approve();
  }
  return run.ended();
}
