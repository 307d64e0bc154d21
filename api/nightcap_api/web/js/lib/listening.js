/**
 * Adds listeners, and returns a function that takes them all away again.
 * @param {[EventTarget, string, (event: any) => unknown][]} listeners
 */
export function listen(...listeners) {
  for (const [target, type, listener] of listeners) target.addEventListener(type, listener);
  return () => {
    for (const [target, type, listener] of listeners) target.removeEventListener(type, listener);
  };
}
