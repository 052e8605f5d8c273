mod format;
mod released;
mod sharing;
