// The event that the state asks for, with the stacks that it asks for: logical or physical, and
// under each sample's route or thread if so chosen. Touches no document.

import { ROOT_FRAME, frameOf } from "./profile.js";
/** @import { Profile, ProfileEvent, StackTree } from "./profile.js" */
/** @import { State } from "./state.js" */

/** @type {ProfileEvent} For a recording of collections or compilations alone. */
const NO_EVENT = {
    name: "",
    unit: "count",
    title: "",
    counted: "samples",
    leaves: "",
    busy: "",
    hasStates: false,
    hasThreads: false,
    approximate: false,
    followed: 0,
    broken: 0,
    rows: { stack: [], thread: [], bucket: [], part: [], value: [], count: [] },
};

/**
 * What the rows of an event can be put under. Those of `request` are only their routes already.
 * @param {Profile} profile
 * @param {ProfileEvent} event
 */
export function rootsOf({ comparison, routes }, event) {
    return {
        route: routes.length > 1 && event.name !== "request",
        thread: !comparison && event.hasThreads,
    };
}

/**
 * A tree with a copy of each row's stack under that row's root.
 * @param {StackTree} tree
 * @param {number[]} stacks By row.
 * @param {(row: number) => number} rootOf A method.
 */
function copyUnderRoots({ stackUp, stackFrame }, stacks, rootOf) {
    /** @type {Map<number, number[]>} */
    const rowsByRoot = new Map();
    stacks.forEach((_, row) => {
        const root = rootOf(row);
        if (!rowsByRoot.get(root)?.push(row)) rowsByRoot.set(root, [row]);
    });
    const tree = { stackUp: [0], stackFrame: [0] };
    /** @type {(parent: number, frame: number) => number} */
    const add = (parent, frame) => {
        tree.stackUp.push(tree.stackUp.length - parent);
        return tree.stackFrame.push(frame) - 1;
    };
    const moved = [...stacks];
    // A copy that is before the present root's is another root's.
    const copies = new Int32Array(stackUp.length);
    for (const [root, rows] of rowsByRoot) {
        copies[0] = add(0, frameOf(root, ROOT_FRAME));
        for (const row of rows) {
            const path = [];
            for (let at = stacks[row]; copies[at] < copies[0]; at -= stackUp[at]) path.push(at);
            for (const at of path.reverse())
                copies[at] = add(copies[at - stackUp[at]], stackFrame[at]);
            moved[row] = copies[stacks[row]];
        }
    }
    return { tree, stacks: moved };
}

/**
 * @param {Profile} profile
 * @param {State} state
 * @returns {{event: ProfileEvent, tree: StackTree}} The event's rows refer to that tree.
 */
export function shownEvent(profile, state) {
    const recorded = profile.events.find(({ name }) => name === state.event) ?? NO_EVENT;
    const event = (state.request > 0 && state.event === "request" && profile.elapsed) || recorded;
    const { rows } = event;
    const chosen = (state.physical !== profile.physical && rows.other) || rows.stack;
    /** @type {(row: number) => number} */
    const rootOf =
        state.by === "route"
            ? (row) => profile.routeMethods[profile.groups[rows.group?.[row] ?? 0].route]
            : (row) => profile.threadMethods[rows.thread[row]];
    const { tree, stacks } =
        state.by && rootsOf(profile, event)[state.by]
            ? copyUnderRoots(profile, chosen, rootOf)
            : { tree: profile, stacks: chosen };
    return { event: { ...event, rows: { ...rows, stack: stacks } }, tree };
}
