"""Writes the kit's regular bindings from the TOML files in spec/. See docs/generator.md."""
