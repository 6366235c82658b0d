import { useState } from "preact/hooks";
import type { Rules } from "../../dist/browser.js";
import type { Setup } from "../store.js";

export const FIRST_SETUP: Setup = {
  size: 9,
  color: "black",
  handicap: 0,
  komi: 7.5,
  rules: "chinese",
  rank: "15k",
};

type Choices = [value: string | number, label: string][];

const count = (length: number) => Array.from({ length }, (_, index) => index);
const RANKS: Choices = [
  ...count(25).map((i): Choices[0] => [
    `${25 - i}k`,
    `${25 - i} kyu${i === 0 ? " (beginner)" : ""}`,
  ]),
  ...count(5).map((i): Choices[0] => [`${i + 1}d`, `${i + 1} dan`]),
  ["none", "Full strength"],
];
const RULES: Record<Rules, string> = {
  chinese: "Chinese",
  japanese: "Japanese",
  korean: "Korean",
  aga: "AGA",
  new_zealand: "New Zealand",
  tromp_taylor: "Tromp-Taylor",
};

function withUsualKomi(setup: Setup): Setup {
  const even = setup.rules === "japanese" || setup.rules === "korean" ? 6.5 : 7.5;
  return { ...setup, komi: setup.handicap > 0 ? 0.5 : even };
}

interface Props {
  last: Setup;
  onStart: (setup: Setup) => void;
  onCancel: () => void;
}

export function SetupForm({ last, onStart, onCancel }: Props) {
  const [setup, setSetup] = useState(last);
  const menu = (label: string, name: keyof Setup, choices: Choices) => (
    <label>
      {label}
      <select
        name={name}
        value={setup[name]}
        onChange={({ currentTarget }) => {
          const changed = { ...setup, [name]: choices[currentTarget.selectedIndex]?.[0] };
          setSetup(name === "rules" || name === "handicap" ? withUsualKomi(changed) : changed);
        }}
      >
        {choices.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <form
      class="card setup"
      onSubmit={(event) => {
        event.preventDefault();
        onStart(setup);
      }}
    >
      {menu("Opponent", "rank", RANKS)}
      {menu(
        "Board",
        "size",
        [5, 7, 9, 11, 13, 15, 17, 19].map((size) => [size, `${size} × ${size}`]),
      )}
      {menu("You play", "color", [
        ["black", "Black"],
        ["white", "White"],
      ])}
      {menu("Rules", "rules", Object.entries(RULES))}
      {menu("Handicap", "handicap", [
        [0, "None"],
        ...count(8).map((i): Choices[0] => [i + 2, `${i + 2} stones`]),
      ])}
      <label>
        Komi
        <input
          name="komi"
          type="number"
          step="0.5"
          min="-150"
          max="150"
          required
          value={setup.komi}
          onChange={({ currentTarget }) =>
            setSetup({ ...setup, komi: currentTarget.valueAsNumber })
          }
        />
      </label>
      <small>Ranks are estimates, made from people's games on 9 × 9.</small>
      <button class="primary">Start</button>
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </form>
  );
}
