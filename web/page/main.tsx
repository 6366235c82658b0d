import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Play } from "./play/Play.js";
import { FIRST_SETUP } from "./play/SetupForm.js";
import { Opener } from "./review/Opener.js";
import { Reviewing } from "./review/Reviewing.js";
import { engine, messageOf, useWork } from "./shared.js";
import { bytesOf, fileOf, useStored, type Match, type Study } from "./store.js";

const MOST_BYTES = 16 << 20;

function App() {
  const [notice, setNotice] = useState("");
  const [tab, setTab] = useStored<"play" | "review">("tab", "play", setNotice);
  const [match, setMatch] = useStored<Match>("game", { setup: FIRST_SETUP, moves: [] }, setNotice);
  const [study, setStudy] = useStored<Study | null>("review", null, setNotice);
  const [opened, setOpened] = useState(0);

  async function open(file: File) {
    try {
      if (file.size > MOST_BYTES) throw new Error("it is longer than the limit of 16 MiB");
      const bytes = new Uint8Array(await file.arrayBuffer());
      const record = await engine.open(bytes);
      setStudy({
        name: file.name,
        file: fileOf(bytes),
        record,
        wasStopped: false,
        cursor: 0,
        trial: [],
      });
      setOpened((count) => count + 1);
      setTab("review");
      const others = record.games > 1 ? [`This is the first of ${record.games} games`] : [];
      setNotice([...others, ...record.warnings.slice(0, 3)].join(". "));
    } catch (error) {
      setNotice(`${file.name} cannot be opened: ${messageOf(error)}`);
    }
  }

  // The review goes on whichever tab is shown. After a reload it starts again behind what it had found.
  const isReviewing = study !== null && !study.wasStopped && !study.review?.complete;
  useWork(
    `${opened} ${isReviewing}`,
    async (_, signal) => {
      if (!isReviewing) return;
      await engine.review(bytesOf(study.file), {
        signal,
        onUpdate: (review) =>
          setStudy((old) =>
            old && !signal.aborted && review.progress >= (old.review?.progress ?? 0)
              ? { ...old, review }
              : old,
          ),
      });
    },
    setNotice,
  );

  useEffect(() => {
    const take = (event: Event, data: DataTransfer | null) => {
      const text = data?.getData("text/plain");
      const file = data?.files[0] ?? (text ? new File([text], "pasted.sgf") : undefined);
      const isInField = event.target instanceof Element && event.target.closest("input, textarea");
      if (!file || (isInField && !data?.files[0])) return;
      event.preventDefault();
      void open(file);
    };
    const control = new AbortController();
    addEventListener("paste", (event) => take(event, event.clipboardData), control);
    addEventListener("drop", (event) => take(event, event.dataTransfer), control);
    addEventListener("dragover", (event) => event.preventDefault(), control);
    return () => control.abort();
  }, []);

  const onOpen = (file: File) => void open(file);
  const tabButton = (name: typeof tab, label: string) => (
    <button
      aria-current={tab === name && "page"}
      onClick={() => {
        setTab(name);
        setNotice("");
      }}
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
        </nav>
      </header>
      <div role="alert" class="notice" hidden={!notice} onClick={() => setNotice("")}>
        {notice}
      </div>
      {tab === "play" && (
        <Play match={match} onChange={setMatch} onNotice={setNotice} onReview={onOpen} />
      )}
      {tab === "review" && !study && (
        <main class="alone">
          <Opener onOpen={onOpen} />
        </main>
      )}
      {tab === "review" && study && (
        <Reviewing
          key={opened}
          study={study}
          onChange={(changes) => setStudy((old) => old && { ...old, ...changes })}
          onNotice={setNotice}
          onOpen={onOpen}
        />
      )}
    </>
  );
}

render(<App />, document.body);
// Without it the page still works offline, until it is reloaded.
if ("serviceWorker" in navigator) navigator.serviceWorker.register("offline.js").catch(() => {});
