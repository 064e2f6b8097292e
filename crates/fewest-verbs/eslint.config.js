import js from "@eslint/js";

// The type checker knows the globals, and finds what is undefined.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
