// The data that html.c puts in the page: its types, and how it is unpacked. Touches no document.

import { addHeapNames } from "./heap.js";
/** @import { Counter } from "./counter-series.js" */
/** @import { Heap, HeapType } from "./heap.js" */
/** @import { Requests } from "./request-types.js" */

/** @typedef {"nanoseconds" | "bytes" | "count"} Unit */
/** @typedef {"managed" | "inlined" | "awaiting" | "runtime" | "native" | "type" | "unknown"} Kind */

/**
 * @typedef {object} Method
 * @property {string} name
 * @property {Kind} kind Never "inlined" or "awaiting": those are properties of one call.
 * @property {string} module
 * @property {string} [short] In a heap, the name with no namespaces; added by `unpackProfile`.
 * @property {HeapType} [type] The same.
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
 * @property {number[]} [other] The stack in the other view, logical or physical. `unpackProfile`
 *     drops it if no row's differs.
 * @property {number[]} [group] Absent if all are 0.
 * @property {number[]} [holder] For `lock`: one more than the thread that held it, or 0.
 */

/**
 * An event that has stacks, described by its row in recording/events.c.
 * @typedef {object} ProfileEvent
 * @property {string} name
 * @property {string} title
 * @property {Unit} unit
 * @property {string} counted What the count column counts, such as "samples"; or "" to hide it.
 * @property {string} leaves What its frames of kind "type" are.
 * @property {string} busy What a second of value in each second is, such as "cores"; or "".
 * @property {boolean} hasStates Whether its rows are running or waiting.
 * @property {boolean} hasThreads Whether its rows belong to threads.
 * @property {boolean} approximate
 * @property {number} followed Its samples in async methods whose awaiters are all known.
 * @property {number} broken Its other samples in async methods.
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
 * @typedef {object} StackTree
 * @property {number[]} stackUp For each stack, how many places before it its caller's stack is.
 *     Stack 0 is the empty one.
 * @property {number[]} stackFrame For each stack, its leaf, as `frameOf` gives it.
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
 * @property {number[]} stackUp As in StackTree.
 * @property {number[]} stackFrame
 * @property {boolean} physical Whether the rows' `stack` is the thread's own.
 * @property {"" | "route" | "thread"} [by] What the page opens with at the stacks' roots.
 * @property {string[]} routes The first stands for none.
 * @property {string[]} traces Those that the page holds, after "".
 * @property {number} traceCount Of the recording.
 * @property {{route: number, trace: number, request: number}[]} groups What rows can belong to.
 * @property {number[]} routeMethods The frame of each route; added by `unpackProfile`.
 * @property {number[]} threadMethods The same for threads.
 * @property {Requests} [requests] Absent unless recorded.
 * @property {ProfileEvent} [elapsed] The time of each listed request, by stack. It comes with only
 *     its rows, as html_elapsed.h describes them; `unpackProfile` completes it.
 * @property {{id: number, name: string}[]} threads
 * @property {ProfileEvent[]} events
 * @property {Collection[]} [collections] Absent unless recorded.
 * @property {Pause[]} [pauses] Present with `collections`.
 * @property {Compilation[]} [compilations] Absent unless recorded.
 * @property {Counter[]} [counters] Absent unless recorded.
 * @property {Heap} [heap] Of a snapshot, whose one event has chains of retainers as its stacks.
 * @property {{before: Noise, after: Noise, sigmas: number}} [comparison]
 */

/** @type {Kind[]} */
export const KINDS = ["managed", "inlined", "awaiting", "runtime", "native", "type", "unknown"];

/** What a frame is besides a call of its method, if anything. */
export const INLINED_FRAME = 1;
export const AWAITING_FRAME = 2;
export const ROOT_FRAME = 3;

/**
 * @param {number} method
 * @param {number} role 0, or one of the above.
 */
export function frameOf(method, role) {
    return 4 * method + role;
}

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

/** @param {Profile} profile */
function addRoots(profile) {
    const { methods } = profile;
    const named = new Map(methods.map(({ name }, index) => [name, index]));
    /** @param {string} name */
    const methodOf = (name) =>
        named.get(name) ?? methods.push({ name, kind: "type", module: "" }) - 1;
    profile.routeMethods = profile.routes.map(methodOf);
    profile.threadMethods = profile.threads.map(({ id, name }) =>
        methodOf(`[thread ${id}${name && ` ${name}`}]`),
    );
}

/**
 * Time that has no stack gets a frame that names its kind.
 * @param {Profile} profile
 */
function completeElapsed({ elapsed, requests, events, methods, stackUp, stackFrame }) {
    if (!elapsed || !requests) return;
    const { rows } = elapsed;
    const stackOfKind = requests.kinds.map((kind) => {
        const method = methods.push({ name: `[${kind}]`, kind: "type", module: "" }) - 1;
        stackUp.push(stackUp.length);
        return stackFrame.push(frameOf(method, ROOT_FRAME)) - 1;
    });
    rows.stack.forEach((stack, row) => {
        if (stack !== 0) return;
        rows.stack[row] = stackOfKind[rows.part[row]];
        if (rows.other) rows.other[row] = rows.stack[row];
    });
    rows.part.fill(0);
    const request = events.find(({ name }) => name === "request");
    const words = { name: "elapsed", counted: "", leaves: "State", busy: "" };
    Object.assign(elapsed, request, { ...words, rows });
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
    /** @type {Profile} */
    const profile = await new Response(json).json();
    linkPauses(profile);
    if (profile.heap) addHeapNames(profile, profile.heap);
    else addLibraries(profile);
    addRoots(profile);
    completeElapsed(profile);
    for (const { rows } of [...profile.events, ...(profile.elapsed ? [profile.elapsed] : [])])
        if (rows.other?.every((other, row) => !other || other === rows.stack[row]))
            delete rows.other;
    return profile;
}
