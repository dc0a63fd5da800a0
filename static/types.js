// The shapes of what Python sends. Each is defined, and explained, in the Python file named.

/**
 * views/kit/elements.py
 * @typedef {string | [tag: string, props: Props, children: Tree[]]} Tree
 * @typedef {Record<string, any>} Props
 * @typedef {{do: string} & Record<string, unknown>} Action
 */

/**
 * app/outbox.py
 * @typedef {object} Update
 * @property {number} seen
 * @property {Record<string, Tree[]>} [regions]
 * @property {Record<string, string>} [boxes]
 * @property {string} [address]
 * @property {Kept} [kept]
 * @property {{code: string, is_fixed: boolean, page: Record<string, string>}} [language]
 * @property {string} [layout]
 * @property {string} [editor]
 * @property {string} [alone]
 * @property {Record<string, unknown>} [answers]
 * @property {boolean} [playing]
 * @property {string} [state]
 */

/**
 * @typedef {{seen: number, address: string, draft: string, is_refused: boolean,
 *   owner?: string, is_teachers?: boolean, asks_first?: boolean}} Kept
 * @typedef {{busy?: boolean, fetch?: string, drafts?: StoreOrders, awaits_drafts?: boolean,
 *   encoder?: EncoderOrders, awaits_encoder?: boolean, vectors?: {entry: DraftEntry, file: string}[],
 *   faults?: string[], downloads?: {path: string, name: string, media_type: string}[]}} WorkerOrders
 */

/**
 * app/outbox.py and app/meaning/network.py
 * @typedef {{stop?: boolean, load?: Record<string, string[]>, workers?: number,
 *   batches?: {number: number, worker: number, shape: number[]}[]}} EncoderOrders
 * @typedef {{kind: string, name?: string, number?: number, amount?: number,
 *   is_download?: boolean}} News
 */

/**
 * workspace/drafts/
 * @typedef {{name: string, parts: Record<string, number>}} DraftEntry
 * @typedef {{forget?: string[], store?: DraftEntry[]}} StoreOrders
 */

/**
 * views/kit/figure.py
 * @typedef {{label: string, low: number, high: number, ticks: [number, string][]}} Axis
 * @typedef {[x: number, y: number][]} Shape
 * @typedef {{type: "shading", columns: number, rows: number, rgba: string}} Shading
 * @typedef {{type: "line", x: (number | null)[], y: (number | null)[], ink: string, width: number,
 *   opacity: number, dashed: boolean, arrow: boolean}} Line
 * @typedef {{type: "points", x: number[], y: number[], ink: string, shape: Shape, radius: number,
 *   hollow: boolean, opacity: number}} Points
 * @typedef {{type: "box", left: number, bottom: number, right: number, top: number, ink: string,
 *   opacity: number}} Box
 * @typedef {{type: "text", x: number, y: number, text: string, ink: string, align: CanvasTextAlign,
 *   dx: number, dy: number, bold: boolean}} Words
 * @typedef {Shading | Line | Points | Box | Words} Layer
 * @typedef {{text: string, kind: string, ink: string, shape: Shape}} Key
 * @typedef {{name: string, x: Axis, y: Axis, layers: Layer[], legend: Key[], aspect: number}} Picture
 */

export {};
