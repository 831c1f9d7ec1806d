mod library;
mod samples;
