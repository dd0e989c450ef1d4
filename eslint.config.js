import js from "@eslint/js";

export default [
    js.configs.recommended,
    {
        rules: {
            "no-undef": "off", // tsc knows the browser's names
            eqeqeq: "error",
            "prefer-const": "error",
            "no-eval": "error",
            "no-new-func": "error",
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({
                    property,
                    message: "Names from a profile must stay text: use dom.js.",
                })),
            ],
        },
    },
];
