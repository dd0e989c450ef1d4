// The data that html.c puts in the page: its types, and how it is unpacked. Calls nothing of ours.

/** @typedef {"nanoseconds" | "bytes" | "count"} Unit */
/** @typedef {"managed" | "inlined" | "runtime" | "native" | "type" | "unknown"} Kind */

/**
 * @typedef {object} Method
 * @property {string} name
 * @property {Kind} kind Never "inlined": that is a property of one call.
 * @property {string} module
 * @property {number} [library] For a function that has only an address, the method that stands for
 *     all such in its library; added by `unpackProfile`.
 */

/**
 * The samples of one event, by column. A row sums the samples that agree in all but value and count.
 * @typedef {object} Rows
 * @property {number[]} stack
 * @property {number[]} thread
 * @property {number[]} bucket The slice of time.
 * @property {number[]} part 1 for waiting in `wall` and for "before" in a comparison, else 0.
 * @property {number[]} value
 * @property {number[]} count
 * @property {number[]} [holder] For `lock`: one more than the thread that held it, or 0.
 */

/**
 * An event that has stacks, described by its row in recording/events.c.
 * @typedef {object} ProfileEvent
 * @property {string} name
 * @property {string} title
 * @property {Unit} unit
 * @property {string} counted What the count column counts, such as "samples".
 * @property {string} leaves What its frames of kind "type" are.
 * @property {string} busy What a second of value in each second is, such as "cores".
 * @property {boolean} hasStates Whether its rows are running or waiting.
 * @property {boolean} approximate
 * @property {Rows} rows
 * @property {number[]} [snapshots] For a level, such as the live heap: the buckets that measure it.
 */

/**
 * @typedef {object} Collection
 * @property {number} start
 * @property {number} duration
 * @property {number} generation
 * @property {string} reason
 * @property {boolean} background
 * @property {number} heap Bytes, afterwards.
 */

/**
 * A time in which the runtime held every managed thread.
 * @typedef {object} Pause
 * @property {number} start
 * @property {number} duration
 * @property {string} reason
 * @property {Collection} [collection] The one that it served; added by `unpackProfile`.
 */

/**
 * @typedef {object} Compilation
 * @property {number} start
 * @property {number} duration
 * @property {string} method
 * @property {string} tier
 */

/**
 * What diff.c knows of one side's sampling noise; see `changeOf`.
 * @typedef {object} Noise
 * @property {number} total
 * @property {number} step The weight of a typical sample.
 * @property {number} floor The variance that even the total has.
 * @property {boolean} periodic
 */

/**
 * Times are nanoseconds from the start of the recording.
 * @typedef {object} Profile
 * @property {string} title
 * @property {string} opensOn An event.
 * @property {boolean} [opensOnSpans] Whether that event has no stacks.
 * @property {string[]} facts
 * @property {string[]} warnings
 * @property {number} end Of the time on the page.
 * @property {number} origin Where bucket 0 begins.
 * @property {number} bucketWidth
 * @property {number} buckets
 * @property {Method[]} methods
 * @property {number[]} stackUp For each stack, how many places before it its caller's stack is.
 *     Stack 0 is the empty one.
 * @property {number[]} stackFrame For each stack, twice its leaf's method, plus 1 if inlined.
 * @property {{id: number, name: string}[]} threads
 * @property {ProfileEvent[]} events
 * @property {Collection[]} [collections] Absent unless recorded.
 * @property {Pause[]} [pauses] Present with `collections`.
 * @property {Compilation[]} [compilations] Absent unless recorded.
 * @property {{before: Noise, after: Noise, sigmas: number}} [comparison]
 */

/** @type {Kind[]} */
export const KINDS = ["managed", "inlined", "runtime", "native", "type", "unknown"];

/**
 * When a bucket begins.
 * @param {Profile} profile
 * @param {number} bucket
 */
export function timeOf({ origin, bucketWidth }, bucket) {
    return origin + bucket * bucketWidth;
}

/**
 * A pause serves the last collection that starts in it (a background one is started first), or
 * else the background collection that is under way.
 * @param {Profile} profile
 */
function linkPauses({ pauses = [], collections = [] }) {
    let next = 0;
    let background;
    for (const pause of pauses) {
        for (; collections[next]?.start <= pause.start + pause.duration; next++) {
            const collection = collections[next];
            if (collection.background) background = collection;
            if (collection.start + collection.duration >= pause.start)
                pause.collection = collection;
        }
        if (background && pause.start <= background.start + background.duration)
            pause.collection ??= background;
    }
}

/** The end of the name of a function with no symbol, as in "libcoreclr.so+0x4b0210". */
export const ADDRESS = /\+0x[0-9a-f]+$/;

/** @param {Profile} profile */
function addLibraries({ methods }) {
    // Code whose very function is unknown already has the name "[libcoreclr.so]".
    const named = new Map(methods.map(({ name }, index) => [name, index]));
    for (const method of [...methods]) {
        const name = `[${method.module}]`;
        if (method.kind === "managed" || (method.name !== name && !ADDRESS.test(method.name)))
            continue;
        if (!named.has(name)) named.set(name, methods.push({ ...method, name }) - 1);
        method.library = named.get(name);
    }
}

/**
 * @param {string} packed JSON, gzipped, in base64.
 * @returns {Promise<Profile>}
 */
export async function unpackProfile(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const profile = await new Response(json).json();
    linkPauses(profile);
    addLibraries(profile);
    return profile;
}
