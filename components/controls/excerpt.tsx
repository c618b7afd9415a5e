export function Excerpt({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long text scrolls, also by keyboard
    <pre class="excerpt" tabIndex={0}>
      {text}
    </pre>
  );
}
