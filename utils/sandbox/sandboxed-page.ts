// Runs in Chrome's sandboxed page, which has no origin, no extension API and no network.

/** With no origin it cannot load a worker by its address, so its parent sends the packaged source and a port. */
export function relayToWorker(): void {
  window.onmessage = ({ source, data, ports: [port] }: MessageEvent<Blob>) => {
    if (source !== window.parent || !port) return;
    const worker = new Worker(URL.createObjectURL(data));
    worker.onmessage = (step) => port.postMessage(step.data);
    worker.onerror = () => port.postMessage(null);
    port.onmessage = (input) => worker.postMessage(input.data);
  };
}
