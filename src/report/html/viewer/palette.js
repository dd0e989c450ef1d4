// The theme's colours, as a canvas needs them. The values are theme.css's.

import { KINDS } from "./profile.js";
/** @import { Kind } from "./profile.js" */

const SHADES = 5;
const CHANGE_STEPS = 6;

export class Palette {
    constructor() {
        const style = getComputedStyle(document.body);
        /** @param {string} name */
        const read = (name) => style.getPropertyValue(`--${name}`).trim();
        this.fontFamily = style.fontFamily;
        this.panel = read("panel");
        this.page = read("page");
        this.line = read("line");
        this.text = read("text");
        this.faint = read("faint");
        this.accent = read("accent");
        this.match = read("match");
        this.grew = read("grew");
        /** For the series of one chart, in their order. */
        this.series = [0, 1, 2, 3, 4].map((index) => read(`series-${index}`));
        this.frameText = read("frame-text");

        const lightness = Number(read("frame-lightness"));
        const chroma = Number(read("frame-chroma"));
        const muted = Number(read("muted-lightness"));
        const vivid = Number(read("vivid-lightness"));
        /** By index into KINDS. */
        this.kinds = KINDS.map((kind) => {
            const hue = Number(read(`${kind}-hue`));
            const strength = kind === "unknown" ? 0 : chroma;
            // Amber looks brown at the lightness that suits the other hues.
            const base = lightness + (kind === "runtime" ? 0.04 : 0);
            return {
                shades: Array.from({ length: SHADES }, (_, shade) => {
                    const offset = shade - (SHADES - 1) / 2;
                    return oklch(base + 0.016 * offset, strength, hue + 2 * offset);
                }),
                muted: oklch(muted, strength / 4, hue),
                solid: oklch((base + vivid) / 2, strength * 1.2, hue),
            };
        });
        this.matchedFrame = oklch(vivid + 0.04, 0.17, 342);
        this.steadyFrame = oklch(muted + (lightness - muted) / 4, 0.005, 260);
        /** For growth and for shrinkage, from slight to great. */
        this.changes = [27, 255].map((hue) =>
            Array.from({ length: CHANGE_STEPS }, (_, step) => {
                const depth = (step + 2) / (CHANGE_STEPS + 1);
                return oklch(muted + (vivid - muted) * depth, 0.16 * depth, hue);
            }),
        );
    }

    /**
     * @param {Kind} kind
     * @param {number} shade Any whole number.
     */
    frame(kind, shade) {
        return this.kinds[KINDS.indexOf(kind)].shades[shade % SHADES];
    }

    /** @param {Kind} kind */
    muted(kind) {
        return this.kinds[KINDS.indexOf(kind)].muted;
    }

    /** @param {number} ratio The change over the larger side: -1 to 1. */
    change(ratio) {
        const step = Math.floor(Math.sqrt(Math.abs(ratio)) * CHANGE_STEPS);
        return this.changes[ratio > 0 ? 0 : 1][Math.min(step, CHANGE_STEPS - 1)];
    }
}

/**
 * @param {number} lightness
 * @param {number} chroma
 * @param {number} hue
 */
function oklch(lightness, chroma, hue) {
    return `oklch(${lightness.toFixed(3)} ${chroma.toFixed(3)} ${hue})`;
}
