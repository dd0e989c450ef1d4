// Paints the visible rows of a flame graph on a canvas.

import { kindOf, methodAt } from "./describe.js";
import { splitName, withoutNamespaces } from "./format.js";
import { NO_METHOD } from "./stacks.js";
/** @import { Palette } from "./palette.js" */
/** @import { Method } from "./profile.js" */
/** @import { Matches } from "./search.js" */
/** @import { Frame, Tree } from "./tree.js" */

export const ROW_HEIGHT = 19;
/** In pixels. Narrower frames are painted together, as one faint bar under their caller. */
export const NARROWEST = 1;
const NARROWEST_LABELLED = 36;
const LABEL_MARGIN = 4;
const ELLIPSIS_WIDTH = 8;

/**
 * @typedef {object} Scene
 * @property {Tree} tree
 * @property {Palette} palette
 * @property {Matches | undefined} matches
 * @property {number} from The value at the left edge.
 * @property {number} to The value at the right edge.
 * @property {number} top Pixels scrolled.
 * @property {number} width
 * @property {number} height
 * @property {Frame} zoomed
 * @property {Frame | undefined} selected
 * @property {Frame | undefined} hovered
 */

/** @typedef {{x: number, y: number, width: number}} Box */
/** @typedef {{shade: number, texts: string[]}} Label */

/** @type {Map<string, Label>} */
const labels = new Map();
/** @type {Map<string, number>} Measuring whole names would take most of the time of a zoom. */
const characterWidths = new Map();

/**
 * The ways to write a name, longest first, and a number that the members of one type share.
 * @param {Method} method
 */
function labelFor({ name, short }) {
    let label = labels.get(name);
    if (label) return label;
    const { space, owner, member, parameters } = splitName(name);
    const family = space + owner || member;
    const brief = member.startsWith(".") ? owner + member : member; // ".ctor" says nothing
    let shade = 0;
    for (let i = 0; i < family.length; i++) shade = (shade * 31 + family.charCodeAt(i)) >>> 0;
    label = {
        shade,
        texts: short
            ? [short]
            : [owner + member + withoutNamespaces(parameters), owner + member, brief],
    };
    labels.set(name, label);
    return label;
}

/**
 * As much of the start of `text` as fits.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} room
 */
function fitting(context, text, room) {
    let length = 0;
    for (const character of text) {
        const width = characterWidths.get(character) ?? context.measureText(character).width;
        characterWidths.set(character, width);
        if ((room -= width) < 0) break;
        length += character.length;
    }
    return text.slice(0, length);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Label} label
 * @param {Box} box
 */
function paintLabel(context, { texts }, box) {
    const room = box.width - 2 * LABEL_MARGIN;
    const text =
        texts.find((whole) => fitting(context, whole, room) === whole) ??
        `${fitting(context, texts[texts.length - 1], room - ELLIPSIS_WIDTH)}…`;
    context.fillText(text, box.x + LABEL_MARGIN, box.y + ROW_HEIGHT / 2, room + 2);
}

/**
 * @param {Scene} scene
 * @param {{start: number, value: number, depth: number}} frame
 * @returns {Box}
 */
function boxOf({ from, to, top, width }, frame) {
    const scale = width / (to - from);
    const left = Math.round(Math.max(0, (frame.start - from) * scale));
    const right = Math.round(Math.min(width, (frame.start + frame.value - from) * scale));
    const gap = right - left > 2 ? 1 : 0;
    return { x: left, y: frame.depth * ROW_HEIGHT - top, width: right - left - gap };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {string} colour
 */
function paintBox(context, { x, y, width }, colour) {
    context.fillStyle = colour;
    if (width < 8) return context.fillRect(x, y, width, ROW_HEIGHT - 1);
    context.beginPath();
    context.roundRect(x, y, width, ROW_HEIGHT - 1, 2.5);
    context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Frame} frame
 */
function paintFrame(context, scene, frame) {
    const { palette, matches } = scene;
    const { measure } = scene.tree;
    const method = methodAt(measure.profile, frame.method);
    const kind = kindOf(method, frame);
    const label = labelFor(method);
    const box = boxOf(scene, frame);
    const matched = matches?.methods[frame.method] === 1;
    const dimmed = !matched && (matches !== undefined || frame.depth < scene.zoomed.depth);

    if (matched) {
        paintBox(context, box, palette.matchedFrame);
    } else if (measure.profile.comparison) {
        const { before, after, change, real } = measure.changeOf(frame);
        const ratio = change / Math.max(before, after);
        paintBox(context, box, real && !dimmed ? palette.change(ratio) : palette.steadyFrame);
    } else if (dimmed || frame.method === NO_METHOD) {
        paintBox(context, box, palette.muted(kind));
    } else {
        // With only waiting time shown, there is nothing to tell it apart from.
        const waiting = measure.filter.part < 0 ? frame.other / frame.value : 0;
        const running = { ...box, width: Math.round(box.width * (1 - waiting)) };
        if (waiting > 0) paintBox(context, box, palette.muted(kind));
        paintBox(context, running, palette.frame(kind, label.shade));
    }
    if (box.width < NARROWEST_LABELLED) return;
    context.fillStyle = dimmed ? palette.faint : palette.frameText;
    paintLabel(context, label, box);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number} least
 */
function paintNarrowChildren(context, scene, frame, least) {
    const children = scene.tree.childrenOf(frame);
    const last = children.at(-1);
    if (!last || last.value >= least) return;
    const { start, depth } = children.find((child) => child.value < least) ?? last;
    const box = boxOf(scene, { start, depth, value: last.start + last.value - start });
    if (box.width > 0) paintBox(context, box, scene.palette.line);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
export function paintFlame(context, scene) {
    const { from, to, top, height, palette } = scene;
    const least = (NARROWEST * (to - from)) / scene.width;
    context.font = `11.5px ${palette.fontFamily}`;
    scene.tree.walk({ from, to, least }, (frame) => {
        const bottom = (frame.depth + 1) * ROW_HEIGHT;
        if (bottom > top) paintFrame(context, scene, frame);
        if (bottom >= top + height) return false;
        if (bottom + ROW_HEIGHT > top) paintNarrowChildren(context, scene, frame, least);
        return true;
    });
    for (const frame of [scene.hovered, scene.selected]) {
        const box = frame && boxOf(scene, frame);
        if (!box || box.width < 0) continue;
        context.strokeStyle = frame === scene.selected ? palette.text : palette.faint;
        context.lineWidth = 1.5;
        context.beginPath();
        context.roundRect(box.x + 0.75, box.y + 0.25, box.width - 1.5, ROW_HEIGHT - 1.5, 2.5);
        context.stroke();
    }
}
