// A game or a review while this tab has it open.

import { messageOf } from "../shared.js";
import { erase, read, update } from "./database.js";
import { hasNewWork, merge } from "./merge.js";
import { isEntry, newId, type Entry, type Work } from "./work.js";

export interface News {
  id: string;
  /** Whether the entry is a new copy of one that another tab had changed. */
  isCopy?: boolean;
}

const watchers = new Set<(news: News) => void>();
const otherTabs = new BroadcastChannel("hayago");
otherTabs.onmessage = ({ data }: MessageEvent<string>) => tell({ id: data });

function tell(news: News): void {
  for (const watcher of watchers) watcher(news);
}

function tellAllTabs(news: News): void {
  tell(news);
  otherTabs.postMessage(news.id);
}

/** Calls `watcher` whenever any tab changes an entry. Gives a function that ends this. */
export function watch(watcher: (news: News) => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** What the browser would not store. It lasts as long as the tab, and is tried again. */
export const unstored = new Set<Kept>();
export const unstoredWith = (id: string) => [...unstored].find((kept) => kept.entry.id === id);

let lastSerial = 0;

/**
 * A change is stored before it is shown, so a reload loses nothing that was seen. If it cannot be
 * stored it is shown all the same, and `failure` says why.
 */
export class Kept<Kind extends Work = Work> {
  /** Unlike the entry's id, it never changes. */
  readonly serial = ++lastSerial;
  entry: Entry<Kind>;
  failure: { isFull: boolean; message: string } | undefined;
  /** Called once the work is safely stored or is deleted, if it has an older home to leave. */
  onSettled: (() => void) | undefined;

  #base: Kind | undefined; // What this tab last read or wrote.
  #latest: Kind;
  #edits: Promise<unknown> = Promise.resolve();
  #writing: Promise<void> | undefined;
  #isDeleted = false;

  /** Nothing is stored until `store` or `change`. */
  constructor(work: Kind, id = newId()) {
    this.entry = { id, createdAt: Date.now(), work };
    this.#latest = work;
  }

  /** None if there is no such entry that can be read. */
  static async open(id: string | undefined): Promise<Kept | undefined> {
    if (id === undefined) return undefined;
    const held = unstoredWith(id);
    if (held) return held;
    const stored = await read(id).catch(() => {});
    if (!isEntry(stored)) return undefined;
    const kept = new Kept(stored.work);
    kept.entry = stored;
    kept.#base = stored.work;
    return kept;
  }

  static async delete(id: string): Promise<void> {
    const kept = unstoredWith(id);
    if (kept) {
      kept.#isDeleted = true;
      await kept.#writing;
      unstored.delete(kept);
      kept.onSettled?.();
    }
    if (!kept || kept.#base) await erase(id);
    tellAllTabs({ id });
    for (const each of unstored) await each.store(); // There may be room now.
  }

  get work(): Kind {
    return this.entry.work;
  }

  is<Name extends Work["kind"]>(kind: Name): this is Kept<Extract<Work, { kind: Name }>> {
    return this.work.kind === kind;
  }

  /** Edits take their turns, each on the last one's outcome. One that throws changes nothing. */
  change(edit: (work: Kind) => Kind | Promise<Kind>): Promise<void> {
    const done = this.#edits.then(async () => {
      const before = this.#latest;
      const after = await edit(before);
      if (after === before || this.#isDeleted) return;
      // Another tab's changes may have been taken in meanwhile.
      this.#latest = merge(before, after, this.#latest) ?? after;
      void this.store();
    });
    this.#edits = done.catch(() => {});
    return done;
  }

  /** It never rejects. Changes that arrive during a write share the next one. */
  store(): Promise<void> {
    return (this.#writing ??= this.#writeAll());
  }

  async #writeAll(): Promise<void> {
    do await this.#write(this.#latest);
    while (this.#latest !== this.work);
    this.#writing = undefined;
  }

  async #write(mine: Kind): Promise<void> {
    const { id } = this.entry;
    let written: Entry<Kind> | undefined;
    try {
      const durability = this.onSettled ? "strict" : "default";
      written = await update(id, (stored) => this.#inPlaceOf(stored, mine), durability);
      this.failure = undefined;
      unstored.delete(this);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.failure = { isFull, message: messageOf(error) };
      unstored.add(this);
    }
    this.entry = written ?? { ...this.entry, work: mine };
    const latest = this.#latest;
    this.#latest = latest === mine ? this.work : (merge(mine, latest, this.work) ?? latest);
    if (written) {
      this.#base = written.work;
      this.onSettled?.();
      this.onSettled = undefined;
    }
    tellAllTabs({ id: this.entry.id, isCopy: this.entry.id !== id });
  }

  #inPlaceOf(stored: unknown, mine: Kind): Entry<Kind> | undefined {
    if (stored === undefined) {
      // What another tab has deleted comes back only with new work.
      const isWanted = !this.#base || hasNewWork(this.#base, mine);
      return isWanted ? { ...this.entry, work: mine } : undefined;
    }
    const work = isEntry(stored) && merge(this.#base, mine, stored.work);
    return work ? { ...stored, work } : { id: newId(), createdAt: Date.now(), work: mine };
  }
}

/** Stores new work, and gives it once it can be shown. */
export async function keep<Kind extends Work>(work: Kind, id?: string, onSettled?: () => void) {
  const kept = new Kept(work, id);
  kept.onSettled = onSettled;
  await kept.store();
  return kept;
}
