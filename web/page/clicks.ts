/** The usual longest gap in a double click. A system that allows more says so in `detail`. */
const MILLISECONDS = 500;
const MOUSE_PIXELS = 6;
const FINGER_PIXELS = 24;

/**
 * A click often puts another control in its place, which the second half of a double click would
 * hit unseen. That half is dropped, all over the page. Clicking one control twice still works.
 */
export function guardDoubleClicks(): void {
  let last: { event: MouseEvent; control: Element | null; label?: string | null } | undefined;
  function check(event: MouseEvent) {
    if (event.detail === 0 || !(event.target instanceof Element)) return; // A key or a script.
    const control = event.target.closest("button, label, .board, .chart");
    // An element may be reused for another button.
    const label = control?.matches("button") ? control.textContent : null;
    if (last && isRepeat(event, last.event) && (control !== last.control || label !== last.label)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { event, control, label };
    }
  }
  addEventListener("click", check, { capture: true });
}

function isRepeat(event: MouseEvent, first: MouseEvent): boolean {
  const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
  const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  const isSoon = event.detail > 1 || event.timeStamp - first.timeStamp < MILLISECONDS;
  return isSoon && distance <= (isTouch ? FINGER_PIXELS : MOUSE_PIXELS);
}
