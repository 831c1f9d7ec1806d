//! Work that is done on a thread of its own, so that the window goes on.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::Context;

/// What a job and the window know of each other.
#[derive(Default)]
pub struct Progress {
    text: Mutex<String>,
    is_stopped: AtomicBool,
}

impl Progress {
    pub fn tell(&self, text: String) {
        *self.text.lock().unwrap_or_else(PoisonError::into_inner) = text;
    }

    pub fn text(&self) -> String {
        self.text.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Asks the job to end with what it has.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }
}

/// Dropping one asks it to stop.
pub struct Job<T> {
    pub progress: Arc<Progress>,
    result: Receiver<anyhow::Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        context: &Context,
        work: impl FnOnce(&Progress) -> anyhow::Result<T> + Send + 'static,
    ) -> Self {
        let (progress, (sender, result)) = (Arc::<Progress>::default(), mpsc::channel());
        let (shared, context) = (Arc::clone(&progress), context.clone());
        std::thread::spawn(move || {
            _ = sender.send(work(&shared));
            context.request_repaint();
        });
        Self { progress, result }
    }

    /// Gives its result once.
    pub fn poll(&self) -> Option<anyhow::Result<T>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(anyhow::anyhow!("it ended on a fault of the studio's")))
            }
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.stop();
    }
}
