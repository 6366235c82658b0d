import type { Terms } from "../dist/browser.js";

/** The rules, komi and handicap in force, in the engine's own words. */
export function TermsLine({ terms, notes = [] }: { terms: Terms | undefined; notes?: string[] }) {
  return (
    <p class="terms">
      {terms?.text}
      {terms?.assumed.length ? <small>Assumed: {terms.assumed.join("; ")}.</small> : null}
      {notes.map((note, i) => (
        <small key={i}>{note}</small>
      ))}
    </p>
  );
}
