// The server leaves out of an update what has not changed. This puts it back.

/**
 * The whole match, or nothing in a lobby.
 * @type {(update: Update, table: TableState) => Scene | null}
 */
export const sceneOf = ({ turn, position, flow, lesson }, table) =>
  position && flow ? { ...position, ...flow, ...table, turn, lesson } : null;
