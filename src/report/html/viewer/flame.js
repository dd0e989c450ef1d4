// The flame graph's behaviour: zoom, scroll, hover, selection and keys.

import { kindOf, makeFullName, methodAt, methodFacts } from "./describe.js";
import { byId, hideTooltip, makeDefinitions, prepareCanvas, showTooltip } from "./dom.js";
import { NARROWEST, ROW_HEIGHT, paintFlame } from "./flame-paint.js";
/** @import { Palette } from "./palette.js" */
/** @import { Matches } from "./search.js" */
/** @import { Frame, Tree } from "./tree.js" */

const ZOOM_MILLISECONDS = 160;
/** Callers kept visible above a frame that is zoomed to. */
const CONTEXT_ROWS = 3;
/** "Next match" leaves out frames below this share, so that it never expands the whole tree. */
const LEAST_MATCH = 1e-4;

export class Flame {
    #box = byId("flame");
    #canvas = /** @type {HTMLCanvasElement} */ (byId("flame-canvas"));
    /** The values at the two edges. They differ from `zoomed` only while a zoom is under way. */
    #edges = { from: 0, to: 1 };
    /** @type {{from: number, to: number, began: number} | undefined} */
    #leaving;
    #paintRequested = false;
    /** @type {Frame | undefined} */
    #hovered;
    /** @type {Matches | undefined} */
    #matches;
    /** @type {Frame | undefined} */
    selected;

    /**
     * @param {Tree} tree
     * @param {Palette} palette
     * @param {() => void} onChange Called when the zoom or the selection has changed.
     */
    constructor(tree, palette, onChange) {
        this.tree = tree;
        this.palette = palette;
        this.onChange = onChange;
        this.zoomed = tree.root;
        this.#box.onscroll = () => this.#hover(undefined);
        this.#box.onkeydown = (event) => this.#onKey(event);
        this.#canvas.onmousemove = (event) => this.#hover(event);
        this.#canvas.onmouseleave = () => this.#hover(undefined);
        this.#canvas.onclick = (event) => {
            const frame = this.#frameAt(event);
            this.#hover(undefined);
            if (frame) this.zoomTo(frame);
        };
        new ResizeObserver(() => this.#layOut()).observe(this.#box);
    }

    /**
     * Shows another tree. The zoom and the selection carry over if it is rooted the same way.
     * @param {Tree} tree
     * @param {Palette} palette
     * @param {Matches | undefined} matches
     */
    show(tree, palette, matches) {
        const old = this.tree;
        const alike = tree.inverted === old.inverted && tree.root.method === old.root.method;
        /** @param {Frame | undefined} frame */
        const carryOver = (frame) => {
            const found = frame && alike ? tree.follow(frame.path) : undefined;
            return found?.depth === frame?.depth ? found : undefined;
        };
        if (tree !== old) {
            const zoomed = carryOver(this.zoomed);
            if (!zoomed || tree.measure.event.name !== old.measure.event.name)
                this.#box.scrollTop = 0;
            this.zoomed = zoomed ?? tree.root;
            this.selected = carryOver(this.selected);
            this.#hovered = this.#leaving = undefined;
            hideTooltip();
        }
        this.tree = tree;
        this.palette = palette;
        this.#matches = matches;
        this.#layOut();
    }

    /** @param {Frame} frame */
    zoomTo(frame) {
        if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
            this.#leaving = { ...this.#edges, began: performance.now() };
        this.zoomed = frame;
        this.selected = frame.parent && frame;
        this.#layOut();
        const y = frame.depth * ROW_HEIGHT - this.#box.scrollTop;
        if (y < 0 || y > this.#box.clientHeight * 0.6)
            this.#box.scrollTop = (frame.depth - CONTEXT_ROWS) * ROW_HEIGHT;
        this.onChange();
    }

    /** Zooms to the widest matching frame, or to the one after the present. */
    nextMatch() {
        const { root } = this.tree;
        /** @type {Frame[]} */
        const found = [];
        this.tree.walk({ from: 0, to: root.value, least: root.value * LEAST_MATCH }, (frame) => {
            const matched = this.#matches?.methods[frame.method] === 1;
            if (matched) found.push(frame);
            return !matched;
        });
        found.sort((a, b) => b.value - a.value || a.start - b.start);
        if (found.length > 0) this.zoomTo(found[(found.indexOf(this.zoomed) + 1) % found.length]);
    }

    /** The part of the tree that the zoom shows. */
    get #view() {
        const { start, value } = this.zoomed;
        const least = (NARROWEST * value) / Math.max(1, this.#canvas.clientWidth);
        return { from: start, to: start + value, least };
    }

    #layOut() {
        if (this.#box.hidden) return;
        let depth = 0;
        this.tree.walk(this.#view, (frame) => {
            depth = Math.max(depth, frame.depth);
            return true;
        });
        // Never shorter than the visible part, or a zoom would move the frame away from the mouse.
        const inSight = this.#box.clientHeight + (this.zoomed.parent ? this.#box.scrollTop : 0);
        byId("flame-height").style.height = `${Math.max((depth + 2) * ROW_HEIGHT, inSight)}px`;
        this.#requestPaint();
    }

    #requestPaint() {
        if (this.#paintRequested) return;
        this.#paintRequested = true;
        requestAnimationFrame(() => {
            this.#paintRequested = false;
            this.#moveEdges();
            this.#paint();
        });
    }

    #moveEdges() {
        const { from, to } = this.#view;
        const old = this.#leaving ?? { from, to, began: -Infinity };
        const left = Math.max(0, 1 - (performance.now() - old.began) / ZOOM_MILLISECONDS) ** 3;
        this.#edges = { from: from + (old.from - from) * left, to: to + (old.to - to) * left };
        if (left > 0) this.#requestPaint();
    }

    #paint() {
        const { tree, palette, zoomed, selected } = this;
        const height = this.#box.clientHeight;
        const context = prepareCanvas(this.#canvas, height);
        const size = { top: this.#box.scrollTop, width: this.#canvas.clientWidth, height };
        const marks = { zoomed, selected, hovered: this.#hovered, matches: this.#matches };
        if (tree.root.value > 0 && size.width > 0)
            paintFlame(context, { tree, palette, ...this.#edges, ...size, ...marks });
    }

    /** @param {MouseEvent} event */
    #frameAt(event) {
        const { from, to, least } = this.#view;
        const at = from + ((to - from) * event.offsetX) / this.#canvas.clientWidth;
        const depth = Math.floor((event.offsetY + this.#box.scrollTop) / ROW_HEIGHT);
        /** @type {Frame | undefined} */
        let frame = this.tree.root;
        while (frame && frame.depth < depth)
            frame = this.tree.childrenOf(frame).find((child) => at < child.start + child.value);
        return frame && frame.value >= least ? frame : undefined;
    }

    /** @param {MouseEvent | undefined} event */
    #hover(event) {
        const frame = event && this.#frameAt(event);
        if (frame !== this.#hovered || !event) this.#requestPaint();
        this.#hovered = frame;
        this.#canvas.style.cursor = frame ? "pointer" : "";
        if (!event || !frame) return hideTooltip();
        const { measure, inverted } = this.tree;
        const method = methodAt(measure.profile, frame.method);
        const self = inverted ? undefined : this.tree.selfOf(frame);
        const facts = makeDefinitions(methodFacts(measure, method, frame, self));
        showTooltip(event, makeFullName(method, kindOf(method, frame)), facts);
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const frame = this.selected ?? this.zoomed;
        const siblings = frame.parent ? this.tree.childrenOf(frame.parent) : [];
        /** @type {Record<string, (() => void) | undefined>} */
        const actions = {
            ArrowUp: () => this.#select(frame.parent),
            ArrowDown: () => this.#select(this.#below(frame)),
            ArrowLeft: () => this.#select(siblings[siblings.indexOf(frame) - 1]),
            ArrowRight: () => this.#select(siblings[siblings.indexOf(frame) + 1]),
            Enter: () => this.zoomTo(frame),
            Backspace: () => this.zoomTo(this.zoomed.parent ?? this.zoomed),
        };
        if (actions[event.key]) event.preventDefault();
        actions[event.key]?.();
    }

    /**
     * The widest child that the zoom shows.
     * @param {Frame} frame
     */
    #below(frame) {
        const { from } = this.#view;
        return this.tree.childrenOf(frame).find((child) => child.start + child.value > from);
    }

    /** @param {Frame | undefined} frame */
    #select(frame) {
        if (!frame) return;
        const { from, to, least } = this.#view;
        if (frame.start >= to || frame.start + frame.value <= from || frame.value < least)
            return this.zoomTo(frame);
        this.selected = frame;
        const y = frame.depth * ROW_HEIGHT;
        const lowest = y + 2 * ROW_HEIGHT - this.#box.clientHeight;
        this.#box.scrollTop = Math.min(Math.max(this.#box.scrollTop, lowest), y);
        this.#requestPaint();
        this.onChange();
    }
}
