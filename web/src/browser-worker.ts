import { serve, type Question } from "./core.js";

const packed = fetch(new URL("./hayago.bin", import.meta.url)).then((response) => {
  if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
  return response.blob();
});
const answer = serve(packed, (reply) => postMessage(reply));
onmessage = (event: MessageEvent<Question>) => answer(event.data);
