//! What each action does. Those on screen objects are in `object_actions`.

use daventry_formats::commands::Action::{self, *};
use daventry_formats::commands::Operands;
use daventry_formats::inventory::CARRIED;
use daventry_formats::{Flag, Kind, Var};

use super::Run;
use crate::Key;
use crate::prepared::Support;
use crate::screen::Drawing;
use crate::state::{Binding, Block, EGO, Motion, Purpose};
use crate::text::{COLUMNS, fit};

/// The longest name that `set.game.id` keeps.
const GAME_ID_LENGTH: usize = 7;

impl Run<'_> {
    /// Carries out an action if it touches only variables and flags, as most do.
    #[inline(always)]
    pub(super) fn compute(&mut self, action: Action, &[a, b, ..]: &Operands) -> bool {
        let memory = &mut self.state.memory;
        let (first, second) = (memory[Var(a)], memory[Var(b)]);
        match action {
            Increment => memory[Var(a)] = first.saturating_add(1),
            Decrement => memory[Var(a)] = first.saturating_sub(1),
            AssignN if Var(a) != Var::SECONDS => memory[Var(a)] = b,
            AssignV => memory[Var(a)] = second,
            AddN => memory[Var(a)] = first.wrapping_add(b),
            AddV => memory[Var(a)] = first.wrapping_add(second),
            SubN => memory[Var(a)] = first.wrapping_sub(b),
            SubV => memory[Var(a)] = first.wrapping_sub(second),
            LIndirectV => memory[Var(first)] = second,
            RIndirect => memory[Var(a)] = memory[Var(second)],
            LIndirectN => memory[Var(first)] = b,
            Set => memory[Flag(a)] = true,
            Reset => memory[Flag(a)] = false,
            Toggle => memory[Flag(a)] ^= true,
            SetV => memory[Flag(first)] = true,
            ResetV => memory[Flag(first)] = false,
            ToggleV => memory[Flag(first)] ^= true,
            _ => return false,
        }
        true
    }

    pub(super) fn act(&mut self, action: Action, operands: Operands) {
        let profile = &self.game.profile;
        let Support { is_present, is_idle } = self.prepared.support(action);
        if !is_present {
            self.warn(format_args!("interpreter {} has no {}", profile.name, action.name()));
        }
        if is_idle {
            return;
        }
        let (action, operands) = action.with_values(operands, |var| self.var(var));
        let [a, b, c, d, e, ..] = operands;
        match action {
            AssignN => self.set_seconds(b),
            MulN => self.set_var(a, self.var(a).wrapping_mul(b)),
            DivN => self.divide(a, b),
            Random => self.random(a, b, c),

            NewRoom => {
                self.new_room(a);
                self.repair_room(a);
            }
            Call => self.call(a),
            SetScanStart => self.set_scan_start(true),
            ResetScanStart => self.set_scan_start(false),

            LoadLogics => self.load(Kind::Logic.id(a)),
            LoadPic => self.load(Kind::Picture.id(self.var(a))),
            LoadView => self.load(Kind::View.id(a)),
            LoadSound => self.load(Kind::Sound.id(a)),
            DiscardPic => self.discard(Kind::Picture.id(self.var(a))),
            DiscardView => self.discard(Kind::View.id(a)),
            FadeSound => self.state.speaker.fade(a),
            DiscardSound if profile.dialect.operands(action).is_empty() => {}
            DiscardSound => self.discard(Kind::Sound.id(a)),
            ScriptSize => self.state.scripts.record_size = a,
            PushScript if self.game.extensions.mouse => self.read_mouse(),
            PushScript => self.state.scripts.mark_loads(),
            PopScript => self.state.scripts.forget_marked_loads(),

            DrawPic => {
                self.draw_picture(Drawing::Picture { number: self.var(a) });
                self.repair_picture(self.var(a));
            }
            OverlayPic => self.draw_picture(Drawing::Overlay { number: self.var(a) }),
            SetSimple if self.game.extensions.bitmaps => {
                self.draw_picture(Drawing::Overlay { number: self.var(a) })
            }
            ShowPic => self.show_picture(),
            ShowPriScreen => self.show_priority_screen(),
            AddToPic => self.add_to_picture(operands),
            ShakeScreen => self.shake_screen(a),

            UnanimateAll => self.unanimate_all(),
            SetHorizon => self.state.stage.horizon = a,
            SetPriBase => self.state.stage.band_base = Some(a),
            Action::Block => {
                self.state.stage.block = Some(Block { left: a, top: b, right: c, bottom: d })
            }
            Unblock => self.state.stage.block = None,
            ProgramControl => self.state.stage.player_steers = false,
            PlayerControl => {
                self.state.stage.player_steers = true;
                self.state.stage[EGO].motion = Motion::Normal;
            }

            Get => self.put_item(a, CARRIED),
            Drop => self.put_item(a, 0),
            Put => self.put_item(a, self.var(b)),
            GetRoomV => self.read_item_room(self.var(a), b),
            Status => self.open_inventory(),
            ShowObj => self.show_object(a),

            Sound => self.play_sound(a, Flag(b)),
            StopSound => self.stop_sound(),

            Print => self.print(a, None),
            PrintAt => self.print(a, Some([b, c, d])),
            CloseWindow => self.close_window(),
            Display => self.display(a, b, c),
            ClearLines => self.clear_cells([a, 0, b, COLUMNS - 1], c),
            ClearTextRect => self.clear_cells([a, b, c, d], e),
            TextScreen => self.enter_text_mode(),
            Graphics => self.redraw_screen(),
            SetTextAttribute => self.set_text_colours(a, b),
            ConfigureScreen => self.configure_screen(a, b, c),
            StatusLineOn => self.show_status_line(true),
            StatusLineOff => self.show_status_line(false),
            Log => self.log(a),

            SetString => {
                let text = self.message(b);
                self.set_string(a, text);
            }
            WordToString => self.word_to_string(a, b),
            GetString => self.ask_string(a, b, c, d, e),
            GetNum => self.ask_number(a, Var(b)),
            Parse => self.parse_string(a),
            AcceptInput => self.show_input_line(true),
            PreventInput => self.show_input_line(false),
            SetCursorChar => {
                self.state.console.cursor = self.message(a).first().copied().unwrap_or(0)
            }
            EchoLine => self.echo_line(),
            CancelLine => self.cancel_line(),
            OpenDialogue => self.state.console.in_dialogue = true,
            CloseDialogue => self.state.console.in_dialogue = false,
            SetKey => self.bind_key(Key(u16::from_le_bytes([a, b])), c),
            HoldKey => self.state.keyboard.release_stops = true,
            ReleaseKey => self.state.keyboard.release_stops = false,

            SetMenu => {
                let title = fit(self.message(a));
                self.state.menu.add_menu(title);
            }
            SetMenuItem => {
                let text = fit(self.message(a));
                self.state.menu.add_item(text, b);
            }
            SubmitMenu => self.state.menu.submit(),
            EnableItem => self.state.menu.set_enabled(Some(a), true),
            DisableItem => self.state.menu.set_enabled(Some(a), false),
            MenuInput => self.state.menu.requested |= self.state.memory[Flag::MENU_ALLOWED],
            AllowMenu => self.state.menu.held_back = a == 0,

            SaveGame => self.ask_for_slots(true),
            RestoreGame => self.ask_for_slots(false),
            SetSimple => self.state.console.simple_name = fit(self.state.memory.string(a)),
            SetGameId => {
                self.state.scripts.game_id =
                    self.message(a).iter().copied().take(GAME_ID_LENGTH).collect()
            }
            RestartGame => self.ask_to_restart(),
            Quit => self.ask_to_quit(a == 1 || !profile.dialect.quit_has_operand),
            Pause => self.pause(),
            Version => self.announce(self.prepared.banner.as_bytes(), Purpose::Read),
            ShowMem => self.show_memory(),
            ObjStatusV => self.show_object_status(self.var(a)),
            TraceOn => self.start_trace(),
            TraceInfo => self.configure_trace(a, b, c),

            // On a PC with an EGA and no joystick, Sierra's interpreter does nothing for these.
            InitDisk | InitJoy | ToggleMonitor | SetUpperLeft | HideMouse | ShowMouse
            | FenceMouse | MousePosn | ShiftClick => {}
            // There is room for any number of objects.
            MaxDrawn => {}

            _ => self.act_on_object(action, operands),
        }
    }

    fn divide(&mut self, var: u8, divisor: u8) {
        match self.var(var).checked_div(divisor) {
            Some(quotient) => self.set_var(var, quotient),
            None => self.warn(format_args!("v{var} is divided by zero")),
        }
    }

    /// Bounds in the wrong order are not swapped: King's Quest II counts on what they give.
    fn random(&mut self, low: u8, high: u8, var: u8) {
        let span = (u16::from(high) + 1).wrapping_sub(low.into());
        let offset = u16::from(self.state.random.byte()).checked_rem(span);
        if offset.is_none() {
            self.warn(format_args!("no number lies from {low} to {high}"));
        }
        self.set_var(var, low.wrapping_add(offset.unwrap_or(0) as u8));
    }

    /// Games that set their keys again after each restart would otherwise fill the table.
    fn bind_key(&mut self, key: Key, controller: u8) {
        let keyboard = &mut self.state.keyboard;
        if !keyboard.binds(key) && keyboard.bindings.len() < self.game.profile.key_limit {
            keyboard.bindings.push(Binding { key, controller });
        }
    }

    fn read_mouse(&mut self) {
        let mouse = self.state.mouse;
        let button = if mouse.clicked == 0 { mouse.held } else { mouse.clicked };
        self.state.memory.vars[27..30].copy_from_slice(&[button, mouse.x, mouse.y]);
        self.mouse_read = true;
    }
}
