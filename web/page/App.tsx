import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { keep, Kept, watch, type News } from "./library/kept.js";
import { Library } from "./library/Library.js";
import { notePlace, type Place } from "./library/place.js";
import { StoreWarning } from "./library/StoreWarning.js";
import type { Match, Setup, Study } from "./library/work.js";
import { matchOf } from "./play/match.js";
import { Play } from "./play/Play.js";
import { FIRST_SETUP } from "./play/SetupForm.js";
import { openFile, useArrivals } from "./review/files.js";
import { Opener } from "./review/Opener.js";
import { Reviewing } from "./review/Reviewing.js";
import { isUnderReview, withFurtherReview } from "./review/study.js";
import { engine, messageOf, reporter, useWork } from "./shared.js";

/** How the page starts. */
interface Props {
  tab: Place["tab"];
  match: Kept<Match> | undefined;
  study: Kept<Study> | undefined;
  notice: string;
}

const firstMatch = () => new Kept(matchOf(FIRST_SETUP));

export function App(first: Props) {
  const [notice, setNotice] = useState(first.notice);
  const [tab, setTab] = useState(first.tab);
  const [match, setMatch] = useState(() => first.match ?? firstMatch());
  const [study, setStudy] = useState(first.study);
  const [, setNews] = useState<News>();
  const report = reporter(setNotice);

  useLayoutEffect(
    () =>
      watch((news) => {
        setNews(news);
        if (news.isCopy) setNotice("Another tab has changed this game. The library keeps both.");
      }),
    [],
  );
  const place = { tab, match: match.entry.id, study: study?.entry.id };
  useLayoutEffect(() => notePlace(place), Object.values(place));

  // Otherwise a browser that is short of room may clear the library. Some ask the player first, so
  // it waits until there is something to lose.
  const hasWork = study !== undefined || match.work.moves.length > 0;
  useEffect(() => {
    if (hasWork && "storage" in navigator) navigator.storage.persist().catch(() => {});
  }, [hasWork]);

  // The review goes on whichever tab is shown. After a reload it starts again behind what it had.
  const isReviewing = study !== undefined && isUnderReview(study.work);
  useWork(
    `${study?.serial} ${isReviewing}`,
    async (_, signal) => {
      if (!isReviewing) return;
      await engine.review(study.work.file, {
        signal,
        onUpdate: (review) =>
          report(study.change((old) => withFurtherReview(old, { review, isFilesOwn: false }))),
      });
    },
    setNotice,
  );

  function showTab(name: Place["tab"]) {
    setTab(name);
    setNotice("");
  }

  function showStudy(kept: Kept<Study>) {
    setStudy(kept);
    showTab("review");
  }

  /** All go into the library, and the first is shown. */
  async function open(files: File[]) {
    const opened: Kept<Study>[] = [];
    const notices: string[] = [];
    for (const file of files) {
      try {
        opened.push(await openFile(file));
      } catch (error) {
        notices.push(messageOf(error));
      }
    }
    if (opened[0]) showStudy(opened[0]);
    if (opened.length > 1) notices.push(`All ${opened.length} records are in the library.`);
    setNotice(notices.join("\n"));
  }
  const onOpen = (files: File[]) => void open(files);
  useArrivals(onOpen);

  /** A game that never began makes way, so that the library does not fill with empty boards. */
  async function startMatch(setup: Setup) {
    const { moves, result } = match.work;
    if (moves.length === 0 && !result) await match.change(() => matchOf(setup));
    else setMatch(await keep(matchOf(setup)));
  }

  async function choose(id: string) {
    const kept = await Kept.open(id);
    if (kept?.is("review")) return showStudy(kept);
    if (!kept?.is("game")) throw new Error("That is no longer in the library.");
    setMatch(kept);
    showTab("play");
  }

  async function remove(id: string) {
    if (id === match.entry.id) setMatch(firstMatch());
    if (id === study?.entry.id) setStudy(undefined);
    await Kept.delete(id);
  }

  const tabButton = (name: Place["tab"], label: string) => (
    <button
      aria-current={tab === name && "page"}
      tabIndex={tab === name ? -1 : 0}
      onClick={() => showTab(name)}
    >
      {label}
    </button>
  );
  return (
    <>
      <header>
        <h1>hayago</h1>
        <nav>
          {tabButton("play", "Play")}
          {tabButton("review", "Review")}
          {tabButton("library", "Library")}
        </nav>
      </header>
      <StoreWarning />
      <div role="alert" class="notice" hidden={!notice} onClick={() => setNotice("")}>
        {notice}
      </div>
      {tab === "play" && (
        <Play
          key={match.serial}
          kept={match}
          onStart={startMatch}
          onNotice={setNotice}
          onReview={(file) => onOpen([file])}
        />
      )}
      {tab === "review" && !study && (
        <main class="alone">
          <Opener onOpen={onOpen} />
        </main>
      )}
      {tab === "review" && study && (
        <Reviewing
          key={study.serial}
          kept={study}
          onAgain={(fresh) => report(keep(fresh).then(showStudy))}
          onNotice={setNotice}
          onOpen={onOpen}
        />
      )}
      {tab === "library" && (
        <Library onChoose={choose} onDelete={remove} onOpen={onOpen} onNotice={setNotice} />
      )}
    </>
  );
}
