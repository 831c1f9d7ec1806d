//! What the page needs only now and then, and runs in a Web Worker: the solver, and the readers of
//! zips and disk images. Only `page/src/workers` calls this.

mod adviser;
mod file_set;
