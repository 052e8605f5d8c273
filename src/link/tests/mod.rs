mod format;
mod sharing;
