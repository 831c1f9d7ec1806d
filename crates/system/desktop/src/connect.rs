//! Reaching the display, with advice when that fails.

use winit::event_loop::EventLoop;

use crate::Error;
#[cfg(target_os = "linux")]
use crate::cause;

#[cfg(not(target_os = "linux"))]
pub(crate) fn event_loop() -> Result<EventLoop<()>, Error> {
    EventLoop::new().map_err(Error::no_window)
}

/// Fails, with advice, where opening a window would panic or say too little.
pub fn check_display() -> Result<(), Error> {
    #[cfg(target_os = "linux")]
    display_setting()?;
    Ok(())
}

/// The variable that names the display, and its value.
#[cfg(target_os = "linux")]
fn display_setting() -> Result<(&'static str, String), Error> {
    let setting = |name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?));
    let Some((name, value)) =
        ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"].into_iter().find_map(setting)
    else {
        return Err(Error::no_window(
            "there is no display, since neither DISPLAY nor WAYLAND_DISPLAY is set; \
             `daventry run` plays without one",
        ));
    };
    // winit panics without these.
    let missing = if xkbcommon_dl::xkbcommon_option().is_none() {
        Some(("libxkbcommon", "libxkbcommon0"))
    } else if name == "DISPLAY" && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Some(("libxkbcommon-x11", "libxkbcommon-x11-0"))
    } else {
        None
    };
    if let Some((library, package)) = missing {
        return Err(Error::no_window(format_args!(
            "{library} is missing; install it (on Debian and Ubuntu: apt install {package})"
        )));
    }
    Ok((name, value))
}

#[cfg(target_os = "linux")]
pub(crate) fn event_loop() -> Result<EventLoop<()>, Error> {
    let (name, value) = display_setting()?;
    EventLoop::new().map_err(|error| match cause(error) {
        cause if cause.contains("xlib's shared libraries") => Error::no_window(
            "one of libX11, libX11-xcb, libXcursor and libXi is missing; install them \
             (on Debian and Ubuntu: apt install libx11-xcb1 libxcursor1 libxi6)",
        ),
        cause => Error::no_window(format_args!("{cause} ({name} is {value})")),
    })
}
