import { useLayoutEffect } from "preact/hooks";
import { unstored } from "./kept.js";

/** Stays for as long as any work is only in this tab, and makes the browser ask before leaving. */
export function StoreWarning() {
  useLayoutEffect(() => {
    const ask = (event: Event) => unstored.size > 0 && event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, []);
  const failure = [...unstored].at(-1)?.failure;
  if (!failure) return null;
  return (
    <p role="alert" class="card warning">
      {failure.isFull
        ? "The browser's store is full, so your latest work will go when this tab closes. In the library, delete something to make room, or save the work as a file."
        : `The browser cannot store your work (${failure.message}), so it will go when this tab closes. In the library, save it as a file.`}
    </p>
  );
}
