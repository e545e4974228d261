"""One thin script a page: read the state, call lr_core, draw."""
