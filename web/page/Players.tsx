import type { Color, Position } from "../dist/browser.js";
import { nameOf } from "./shared.js";

export function Players({
  names,
  position,
}: {
  names: Record<Color, string>;
  position?: Position;
}) {
  return (
    <div class="players">
      {(["black", "white"] as const).map((color) => (
        <div key={color} class={position?.toMove === color ? "player to-move" : "player"}>
          <span class={`stone ${color}`} role="img" aria-label={nameOf(color)} />
          <b>{names[color] || nameOf(color)}</b>
          <small>Prisoners {position?.prisoners[color] ?? 0}</small>
        </div>
      ))}
    </div>
  );
}
