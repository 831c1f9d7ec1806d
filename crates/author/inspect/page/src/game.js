// The game's data, and ways into it.

/** @type {Game} */
export const game = JSON.parse(document.getElementById("game")?.textContent ?? "");

/**
 * @template {{number: number}} Numbered
 * @param {Numbered[]} list
 */
function byNumber(list) {
  return new Map(list.map((each) => [each.number, each]));
}

export const rooms = byNumber(game.rooms);
export const logics = byNumber(game.logics);
export const views = byNumber(game.views);
export const sounds = byNumber(game.sounds);

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * @param {number} logic
 * @param {number} number
 */
function message(logic, number) {
  return logics.get(logic)?.messages.find((each) => each[0] === number)?.[1];
}

/**
 * A message with those that it quotes filled in, as the game would show it.
 * @param {number} logic
 * @param {number} number
 */
export function fullMessage(logic, number) {
  let text = message(logic, number) ?? "";
  // Messages can quote each other without end.
  for (let depth = 0; depth < 3 && text.length < 1000; depth++) {
    text = text.replace(/%([mg])(\d+)/g, (code, kind, quoted) => {
      return message(kind === "m" ? logic : 0, Number(quoted))?.slice(0, 1000) ?? code;
    });
  }
  return text;
}

/**
 * What the room says to a plain "look", which is the nearest thing that it has to a name.
 * @param {Room} room
 */
export function description(room) {
  const isLook = (/** @type {Phrase} */ { text }) => /^look( room| around)?$/.test(text);
  const answers = logics.get(room.number)?.answers ?? [];
  const reply = answers.find((each) => each.phrases.some(isLook) && each.replies.length)
    ?.replies[0];
  return reply === undefined ? "" : fullMessage(room.number, reply);
}

/** @param {number} number */
export function itemName(number) {
  const name = game.items[number]?.name.trim() ?? "";
  return ["", "?"].includes(name) ? `Item ${number}` : name;
}
