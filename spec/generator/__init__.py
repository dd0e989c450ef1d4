"""Writes the kit's regular bindings from spec/*.toml. See docs/internals/generator.md."""
