// The page's own types, built on the server's in wire.d.ts. Only tsc reads this file, and any JSDoc
// comment can use these names without importing them.

/** A card, such as "QS" or "TH". */
type Code = string;

type Play = [seat: number, card: Code];

/** A match as it is set up. Without a level for the bots, the set-up dialog leaves them out. */
type Game = Setup & { level?: string };

/** An `Update` of a lobby, made whole. */
type LobbyMessage = TableState & { turn: string };

/** An `Update` of a match, made whole. */
type Scene = LobbyMessage & Omit<Position, "seat"> & Flow & Pick<Update, "lesson">;

/** A message for the server, less the turn that it answers. */
type Action<Message = Sent.Message> = Message extends unknown ? Omit<Message, "turn"> : never;
