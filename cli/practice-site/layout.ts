import { type Html, html } from './html';

const SECTIONS = [
  { name: 'Shop', path: '/' },
  { name: 'Cart', path: '/cart' },
  { name: 'Inbox', path: '/inbox' },
  { name: 'Settings', path: '/settings' },
  { name: 'Addresses', path: '/addresses' },
];

export function layout(page: { title: string; content: Html }, path: string, notice: string | undefined): Html {
  const links = SECTIONS.map(
    (section) =>
      html`<a href="${section.path}" ${section.path === path && html`aria-current="page"`}>${section.name}</a>`,
  );
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${page.title} · Corner Store</title>
      <link rel="icon" href="data:,">
      <link rel="stylesheet" href="/style.css">
      <header><strong>Corner Store</strong><nav>${links}</nav></header>
      <main>
        ${notice ? html`<p role="status">${notice}</p>` : false}
        <h1>${page.title}</h1>
        ${page.content}
      </main>
      <footer>A practice site on your own computer. Nothing here is real, and a restart puts everything back.</footer>
    </html>`;
}

/** A form that is one button, about the thing with this `id`. */
export function buttonForm(action: string, id: string, label: string, tone: 'plain' | 'danger' = 'plain'): Html {
  return html`<form method="post" action="${action}">
    <input type="hidden" name="id" value="${id}"><button class="${tone}">${label}</button>
  </form>`;
}
