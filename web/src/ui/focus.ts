/**
 * A control that goes once it has done its work drops the focus to the page. Within `root`, the focus goes instead to
 * the nearest thing around it that is left. Gives the way to stop.
 */
export function keepFocus(root: HTMLElement) {
  let path: HTMLElement[] = [];
  const note = (event: Event) => (path = event.composedPath().filter((it) => it instanceof HTMLElement));
  const observer = new MutationObserver(() => {
    if (document.activeElement !== document.body || path[0]?.isConnected) return;
    // A list's item may have been sorted out of sight.
    const heir = path.find((it) => it.isConnected && !it.matches("li"));
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  });
  root.addEventListener("focusin", note);
  observer.observe(root, { childList: true, subtree: true });
  return () => {
    root.removeEventListener("focusin", note);
    observer.disconnect();
  };
}
