// @ts-check
// Streamlit covers the page with a dialog when its own connection breaks.

/**
 * For a page that works without that connection, and says by itself when the server is away.
 * @param {AbortSignal} signal ends it
 */
export function dismissOutageDialog(signal) {
  const observer = new MutationObserver(() => {
    if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return;
    const dialog = document.querySelector('[data-testid="stDialog"]');
    if (!(dialog instanceof HTMLElement)) return;
    dialog.style.display = "none";
    /** @type {HTMLElement | null} */ (dialog.querySelector('button[aria-label="Close"]'))?.click();
  });
  observer.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => observer.disconnect());
}
