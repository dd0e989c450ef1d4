// The frames of a flame graph. A frame finds its children when first asked, so the cost follows
// what is on the screen and not the size of the profile. Touches no document.

import { Amount } from "./measure.js";
import { NO_METHOD } from "./stacks.js";
/** @import { Amounts, Measure } from "./measure.js" */

export class Frame extends Amount {
    depth = 0;
    /** The value to the left of this frame. */
    start = 0;
    /** @type {Frame[] | undefined} Widest first. */
    children;
    /** @type {number[]} Pairs: a stack that ends in this frame, and the stack that has its value. */
    members = [];

    /**
     * @param {number} method
     * @param {Frame} [parent]
     */
    constructor(method, parent) {
        super();
        this.method = method;
        this.parent = parent;
        this.depth = parent ? parent.depth + 1 : 0;
    }

    /** The methods from below the root down to this frame. */
    get path() {
        const methods = [];
        for (let frame = /** @type {Frame} */ (this); frame.parent; frame = frame.parent)
            methods.push(frame.method);
        return methods.reverse();
    }
}

export class Tree {
    /**
     * @param {Measure} measure
     * @param {boolean} inverted Whether a frame's children are its callers.
     * @param {number} focus The method whose calls merge into the root, or NO_METHOD.
     */
    constructor(measure, inverted, focus) {
        const { stacks } = measure;
        this.measure = measure;
        this.inverted = inverted;
        /** @type {Amounts} */
        this.weights = inverted && focus === NO_METHOD ? measure.self : measure.total;
        this.root = new Frame(focus);
        const everyStack = inverted || focus !== NO_METHOD;
        for (let stack = 0; stack < (everyStack ? stacks.size : 1); stack++) {
            if (focus === NO_METHOD || (stacks.method[stack] === focus && stacks.outermost[stack]))
                if (this.weights.has(stack)) this.#join(this.root, stack, stack);
        }
    }

    /**
     * @param {Frame} frame
     * @param {number} stack
     * @param {number} weight
     */
    #join(frame, stack, weight) {
        frame.members.push(stack, weight);
        frame.add(this.weights, weight, this.measure.stacks.kind[stack]);
    }

    /**
     * @param {Frame} frame
     * @returns {Frame[]}
     */
    childrenOf(frame) {
        if (frame.children) return frame.children;
        const { stacks } = this.measure;
        /** @type {Map<number, Frame>} */
        const byMethod = new Map();
        /** @type {(stack: number, weight: number) => void} */
        const place = (stack, weight) => {
            if (stack === 0 || !this.weights.has(weight)) return;
            const method = stacks.method[stack];
            let child = byMethod.get(method);
            if (!child) byMethod.set(method, (child = new Frame(method, frame)));
            this.#join(child, stack, weight);
        };
        for (let i = 0; i < frame.members.length; i += 2) {
            const stack = frame.members[i];
            if (this.inverted)
                place(
                    frame.method === NO_METHOD ? stack : stacks.parent[stack],
                    frame.members[i + 1],
                );
            else
                for (let next = stacks.firstChild[stack]; next; next = stacks.nextSibling[next])
                    place(next, next);
        }
        frame.members = [];
        frame.children = [...byMethod.values()].filter((child) => child.value > 0);
        frame.children.sort((a, b) => b.value - a.value || a.method - b.method);
        let start = frame.start;
        for (const child of frame.children) {
            child.start = start;
            start += child.value;
        }
        return frame.children;
    }

    /**
     * The part of a frame that is in none of its children.
     * @param {Frame} frame
     */
    selfOf(frame) {
        let { value, count } = frame;
        for (const child of this.childrenOf(frame)) {
            value -= child.value;
            count -= child.count;
        }
        return { value, count };
    }

    /**
     * The deepest frame along a path.
     * @param {number[]} path
     */
    follow(path) {
        let frame = this.root;
        for (const method of path) {
            const child = this.childrenOf(frame).find((other) => other.method === method);
            if (!child) break;
            frame = child;
        }
        return frame;
    }

    /**
     * Visits the frames of at least `least` that overlap `from` to `to`, callers first.
     * @param {{from: number, to: number, least: number}} view
     * @param {(frame: Frame) => boolean} visit Returns whether to go on to the frame's children.
     */
    walk({ from, to, least }, visit) {
        const waiting = [this.root];
        for (let frame; (frame = waiting.pop());) {
            if (!visit(frame)) continue;
            for (const child of this.childrenOf(frame)) {
                if (child.value < least || child.start >= to) break;
                if (child.start + child.value > from) waiting.push(child);
            }
        }
    }
}
