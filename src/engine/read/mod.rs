//! Text to model, a file per input form.
