use super::Access::*;
use super::Operand::*;
use crate::Kind::{Logic, Picture, Sound, View};

command_table! {
    /// A command that does something.
    Action {
        0x00 Return "return" [] "Ends this logic and goes back to its caller.";
        0x01 Increment "increment" [Var => Update] "Adds 1 to a variable, stopping at 255.";
        0x02 Decrement "decrement" [Var => Update] "Takes 1 from a variable, stopping at 0.";
        0x03 AssignN "assignn" [Var => Write, Number] "Sets a variable to a number.";
        0x04 AssignV "assignv" [Var => Write, Var] "Copies the second variable into the first.";
        0x05 AddN "addn" [Var => Update, Number] "Adds a number to a variable, wrapping at 256.";
        0x06 AddV "addv" [Var => Update, Var]
            "Adds the second variable to the first, wrapping at 256.";
        0x07 SubN "subn" [Var => Update, Number]
            "Subtracts a number from a variable, wrapping at 0.";
        0x08 SubV "subv" [Var => Update, Var]
            "Subtracts the second variable from the first, wrapping at 0.";
        0x09 LIndirectV "lindirectv" [Var => WriteThrough(Var), Var]
            "Copies the second variable into the one that the first names.";
        0x0A RIndirect "rindirect" [Var => Write, Var => ReadThrough(Var)]
            "Sets the first variable from the one that the second names.";
        0x0B LIndirectN "lindirectn" [Var => WriteThrough(Var), Number]
            "Sets the variable that a variable names to a number.";
        0x0C Set "set" [Flag => Write] "Sets a flag.";
        0x0D Reset "reset" [Flag => Write] "Clears a flag.";
        0x0E Toggle "toggle" [Flag => Update] "Flips a flag.";
        0x0F SetV "set.v" [Var => WriteThrough(Flag)] "Sets the flag that a variable names.";
        0x10 ResetV "reset.v" [Var => WriteThrough(Flag)] "Clears the flag that a variable names.";
        0x11 ToggleV "toggle.v" [Var => WriteThrough(Flag)] "Flips the flag that a variable names.";
        0x12 NewRoom "new.room" [Resource(Logic)]
            "Leaves this room for another and starts logic 0 again.";
        0x13 NewRoomV "new.room.v" [Var => ReadThrough(Resource(Logic))]
            "Goes to the room that a variable names.";
        0x14 LoadLogics "load.logics" [Resource(Logic)]
            "Keeps a logic loaded until the room changes.";
        0x15 LoadLogicsV "load.logics.v" [Var => ReadThrough(Resource(Logic))]
            "Loads the logic that a variable names.";
        0x16 Call "call" [Resource(Logic)] "Runs another logic, then goes on.";
        0x17 CallV "call.v" [Var => ReadThrough(Resource(Logic))]
            "Runs the logic that a variable names.";
        0x18 LoadPic "load.pic" [Var => ReadThrough(Resource(Picture))]
            "Loads the picture that a variable names.";
        0x19 DrawPic "draw.pic" [Var => ReadThrough(Resource(Picture))]
            "Clears both screens and draws a picture on them, unseen.";
        0x1A ShowPic "show.pic" [] "Shows what has been drawn.";
        0x1B DiscardPic "discard.pic" [Var => ReadThrough(Resource(Picture))]
            "Unloads the picture that a variable names.";
        0x1C OverlayPic "overlay.pic" [Var => ReadThrough(Resource(Picture))]
            "Draws a picture over the present one, unseen.";
        0x1D ShowPriScreen "show.pri.screen" [] "Shows the priority screen until a key is pressed.";
        0x1E LoadView "load.view" [Resource(View)] "Loads a view.";
        0x1F LoadViewV "load.view.v" [Var => ReadThrough(Resource(View))]
            "Loads the view that a variable names.";
        0x20 DiscardView "discard.view" [Resource(View)] "Unloads a view.";
        0x21 AnimateObj "animate.obj" [Object] "Makes an object ready for use.";
        0x22 UnanimateAll "unanimate.all" [] "Takes every object out of use.";
        0x23 Draw "draw" [Object]
            "Puts an object on the screen, at the nearest place where it may stand.";
        0x24 Erase "erase" [Object] "Takes an object off the screen.";
        0x25 Position "position" [Object, Number, Number]
            "Sets the x and y of an object that is not on the screen.";
        0x26 PositionV "position.v" [Object, Var, Var] "`position` with variables.";
        0x27 GetPosn "get.posn" [Object, Var => Write, Var => Write] "Stores an object's x and y.";
        0x28 Reposition "reposition" [Object, Var, Var] "Moves an object by two signed amounts.";
        0x29 SetView "set.view" [Object, Resource(View)] "Gives an object a view.";
        0x2A SetViewV "set.view.v" [Object, Var => ReadThrough(Resource(View))]
            "Gives an object the view that a variable names.";
        0x2B SetLoop "set.loop" [Object, Number] "Chooses an object's loop.";
        0x2C SetLoopV "set.loop.v" [Object, Var] "Chooses an object's loop from a variable.";
        0x2D FixLoop "fix.loop" [Object] "Stops an object's loop from following its direction.";
        0x2E ReleaseLoop "release.loop" [Object] "Lets an object's loop follow its direction.";
        0x2F SetCel "set.cel" [Object, Number] "Chooses an object's cel.";
        0x30 SetCelV "set.cel.v" [Object, Var] "Chooses an object's cel from a variable.";
        0x31 LastCel "last.cel" [Object, Var => Write]
            "Stores the number of the last cel in an object's loop.";
        0x32 CurrentCel "current.cel" [Object, Var => Write] "Stores an object's cel.";
        0x33 CurrentLoop "current.loop" [Object, Var => Write] "Stores an object's loop.";
        0x34 CurrentView "current.view" [Object, Var => Write] "Stores an object's view.";
        0x35 NumberOfLoops "number.of.loops" [Object, Var => Write]
            "Stores how many loops an object's view has.";
        0x36 SetPriority "set.priority" [Object, Number] "Fixes an object's priority.";
        0x37 SetPriorityV "set.priority.v" [Object, Var]
            "Fixes an object's priority from a variable.";
        0x38 ReleasePriority "release.priority" [Object]
            "Lets an object's priority follow its row.";
        0x39 GetPriority "get.priority" [Object, Var => Write] "Stores an object's priority.";
        0x3A StopUpdate "stop.update" [Object] "Freezes an object on the screen.";
        0x3B StartUpdate "start.update" [Object] "Lets a frozen object move and cycle again.";
        0x3C ForceUpdate "force.update" [Object] "Redraws all objects at once.";
        0x3D IgnoreHorizon "ignore.horizon" [Object] "Lets an object go above the horizon.";
        0x3E ObserveHorizon "observe.horizon" [Object] "Keeps an object below the horizon.";
        0x3F SetHorizon "set.horizon" [Number] "Sets the row that objects must stay below.";
        0x40 ObjectOnWater "object.on.water" [Object] "Keeps an object on water.";
        0x41 ObjectOnLand "object.on.land" [Object] "Keeps an object off water.";
        0x42 ObjectOnAnything "object.on.anything" [Object] "Lets an object go on water and land.";
        0x43 IgnoreObjs "ignore.objs" [Object] "Lets an object pass through others.";
        0x44 ObserveObjs "observe.objs" [Object] "Makes an object collide with others.";
        0x45 Distance "distance" [Object, Object, Var => Write]
            "Stores the distance between two objects, or 255 if either is not drawn.";
        0x46 StopCycling "stop.cycling" [Object] "Holds an object on its cel.";
        0x47 StartCycling "start.cycling" [Object] "Lets an object's cels advance.";
        0x48 NormalCycle "normal.cycle" [Object]
            "Cycles an object's cels forwards, round and round.";
        0x49 EndOfLoop "end.of.loop" [Object, Flag => SetOnCompletion]
            "Cycles forwards to the last cel, then sets a flag.";
        0x4A ReverseCycle "reverse.cycle" [Object]
            "Cycles an object's cels backwards, round and round.";
        0x4B ReverseLoop "reverse.loop" [Object, Flag => SetOnCompletion]
            "Cycles backwards to the first cel, then sets a flag.";
        0x4C CycleTime "cycle.time" [Object, Var] "Sets how many cycles each cel lasts.";
        0x4D StopMotion "stop.motion" [Object]
            "Stops an object. For ego, takes control from the player.";
        0x4E StartMotion "start.motion" [Object]
            "Ends an object's scripted motion. For ego, gives control to the player.";
        0x4F StepSize "step.size" [Object, Var] "Sets how many pixels an object moves in a step.";
        0x50 StepTime "step.time" [Object, Var]
            "Sets how many cycles pass between an object's steps.";
        0x51 MoveObj "move.obj" [Object, Number, Number, Number, Flag => SetOnCompletion]
            "Walks an object to an x and y with a step size (0 keeps its own), then sets a flag.";
        0x52 MoveObjV "move.obj.v" [Object, Var, Var, Var, Flag => SetOnCompletion]
            "`move.obj` with variables.";
        0x53 FollowEgo "follow.ego" [Object, Number, Flag => SetOnCompletion]
            "Makes an object chase ego to within a distance, then sets a flag.";
        0x54 Wander "wander" [Object] "Makes an object roam at random.";
        0x55 NormalMotion "normal.motion" [Object]
            "Ends an object's scripted motion and keeps its direction.";
        0x56 SetDir "set.dir" [Object, Var] "Sets an object's direction.";
        0x57 GetDir "get.dir" [Object, Var => Write] "Stores an object's direction.";
        0x58 IgnoreBlocks "ignore.blocks" [Object]
            "Lets an object cross conditional walls and the block.";
        0x59 ObserveBlocks "observe.blocks" [Object]
            "Makes conditional walls and the block stop an object.";
        0x5A Block "block" [Number, Number, Number, Number]
            "Sets a rectangle (left, top, right, bottom) that objects cannot enter or leave.";
        0x5B Unblock "unblock" [] "Removes the block.";
        0x5C Get "get" [Item => Write] "Gives an item to the player.";
        0x5D GetV "get.v" [Var => WriteThrough(Item)]
            "Gives the player the item that a variable names.";
        0x5E Drop "drop" [Item => Write] "Puts an item in room 0.";
        0x5F Put "put" [Item => Write, Var] "Puts an item in the room that a variable names.";
        0x60 PutV "put.v" [Var => WriteThrough(Item), Var]
            "Puts the item that the first variable names in the room that the second names.";
        0x61 GetRoomV "get.room.v" [Var => ReadThrough(Item), Var => Write]
            "Stores in the second variable the room of the item that the first names.";
        0x62 LoadSound "load.sound" [Resource(Sound)] "Loads a sound.";
        0x63 Sound "sound" [Resource(Sound), Flag => SetOnCompletion]
            "Plays a sound, and sets a flag when it ends.";
        0x64 StopSound "stop.sound" [] "Stops the sound and sets its flag.";
        0x65 Print "print" [Message] "Shows a message in a window.";
        0x66 PrintV "print.v" [Var => ReadThrough(Message)]
            "Shows the message that a variable names in a window.";
        0x67 Display "display" [Number, Number, Message]
            "Writes a message at a row and column, with no window.";
        0x68 DisplayV "display.v" [Var, Var, Var => ReadThrough(Message)]
            "`display` with variables.";
        0x69 ClearLines "clear.lines" [Number, Number, Number]
            "Clears rows, from the first to the second, to black (0) or white.";
        0x6A TextScreen "text.screen" [] "Hides the picture and shows a screen of text.";
        0x6B Graphics "graphics" [] "Goes back to the picture.";
        0x6C SetCursorChar "set.cursor.char" [Message]
            "Uses a message's first character as the cursor.";
        0x6D SetTextAttribute "set.text.attribute" [Number, Number]
            "Sets the foreground and background colours of text.";
        0x6E ShakeScreen "shake.screen" [Number]
            "Shakes the screen so many times. With AGIPAL, 100 to 109 load a palette.";
        0x6F ConfigureScreen "configure.screen" [Number, Number, Number]
            "Sets the rows of the picture's top, the input line and the status line.";
        0x70 StatusLineOn "status.line.on" [] "Shows the status line.";
        0x71 StatusLineOff "status.line.off" [] "Hides the status line.";
        0x72 SetString "set.string" [String => Write, Message] "Copies a message into a string.";
        0x73 GetString "get.string" [String => Write, Message, Number, Number, Number]
            "Asks for a string with a prompt, at a row and column, up to a length.";
        0x74 WordToString "word.to.string" [String => Write, Word]
            "Copies a typed word into a string.";
        0x75 Parse "parse" [String] "Parses a string as if it had been typed.";
        0x76 GetNum "get.num" [Message, Var => Write] "Asks for a number with a prompt.";
        0x77 PreventInput "prevent.input" [] "Hides the input line.";
        0x78 AcceptInput "accept.input" [] "Shows the input line.";
        0x79 SetKey "set.key" [Number, Number, Controller]
            "Maps a key, by its character and scan code, to a controller.";
        0x7A AddToPic "add.to.pic" [Resource(View), Number, Number, Number, Number, Number, Number]
            "Paints a view's loop and cel into the picture at an x and y, with a priority and a control value for its base (4 for none).";
        0x7B AddToPicV "add.to.pic.v" [Var => ReadThrough(Resource(View)), Var, Var, Var, Var, Var, Var]
            "`add.to.pic` with variables.";
        0x7C Status "status" [] "Shows the inventory screen.";
        0x7D SaveGame "save.game" [] "Lets the player save.";
        0x7E RestoreGame "restore.game" [] "Lets the player restore.";
        0x7F InitDisk "init.disk" [] "Does nothing on a PC.";
        0x80 RestartGame "restart.game" [] "Starts the game again, after asking.";
        0x81 ShowObj "show.obj" [Resource(View)] "Shows a view's first cel with its description.";
        0x82 Random "random" [Number, Number, Var => Write]
            "Stores a random number between two bounds, both included.";
        0x83 ProgramControl "program.control" [] "Takes control of ego from the player.";
        0x84 PlayerControl "player.control" [] "Gives control of ego to the player.";
        0x85 ObjStatusV "obj.status.v" [Var => ReadThrough(Object)]
            "Shows the place, size and priority of the object that a variable names.";
        0x86 Quit "quit" [Number] "Ends the game: at once for 1, otherwise after asking.";
        0x87 ShowMem "show.mem" [] "Shows how much memory is in use.";
        0x88 Pause "pause" [] "Stops the game and its clock until Enter is pressed.";
        0x89 EchoLine "echo.line" [] "Puts the last typed line back on the input line.";
        0x8A CancelLine "cancel.line" [] "Empties the input line.";
        0x8B InitJoy "init.joy" [] "Calibrates a joystick, where there is one.";
        0x8C ToggleMonitor "toggle.monitor" [] "Changes palette on a CGA display.";
        0x8D Version "version" [] "Shows the interpreter's version.";
        0x8E ScriptSize "script.size" [Number] "Sets how many loads and draws a save can record.";
        0x8F SetGameId "set.game.id" [Message] "Sets the game's short name.";
        0x90 Log "log" [Message] "Appends a message to the log.";
        0x91 SetScanStart "set.scan.start" [] "Makes this logic start here from now on.";
        0x92 ResetScanStart "reset.scan.start" [] "Makes this logic start at its top again.";
        0x93 RepositionTo "reposition.to" [Object, Number, Number]
            "Moves an object that is on the screen to an x and y.";
        0x94 RepositionToV "reposition.to.v" [Object, Var, Var] "`reposition.to` with variables.";
        0x95 TraceOn "trace.on" [] "Steps through commands one at a time, if f10 is set.";
        0x96 TraceInfo "trace.info" [Number, Number, Number]
            "Names the logic whose messages name the commands, and the trace window's top row and height.";
        0x97 PrintAt "print.at" [Message, Number, Number, Number]
            "Shows a message in a window at a row and column, with a width.";
        0x98 PrintAtV "print.at.v" [Var => ReadThrough(Message), Number, Number, Number]
            "`print.at` for the message that a variable names.";
        0x99 DiscardViewV "discard.view.v" [Var => ReadThrough(Resource(View))]
            "Unloads the view that a variable names.";
        0x9A ClearTextRect "clear.text.rect" [Number, Number, Number, Number, Number]
            "Clears cells (top, left, bottom, right) to black (0) or white.";
        0x9B SetUpperLeft "set.upper.left" [Number, Number] "Does nothing on a PC.";
        0x9C SetMenu "set.menu" [Message] "Adds a menu to the menu bar.";
        0x9D SetMenuItem "set.menu.item" [Message, Controller]
            "Adds an item to the last menu, with its controller.";
        0x9E SubmitMenu "submit.menu" [] "Finishes the menu bar.";
        0x9F EnableItem "enable.item" [Controller] "Enables the menu items of a controller.";
        0xA0 DisableItem "disable.item" [Controller] "Disables the menu items of a controller.";
        0xA1 MenuInput "menu.input" [] "Opens the menu in the next cycle, if f14 is set.";
        0xA2 ShowObjV "show.obj.v" [Var => ReadThrough(Resource(View))]
            "`show.obj` for the view that a variable names.";
        0xA3 OpenDialogue "open.dialogue" [] "On a Hercules display, keeps prompts out of a box.";
        0xA4 CloseDialogue "close.dialogue" []
            "On a Hercules display, puts prompts in a box again.";
        0xA5 MulN "mul.n" [Var => Update, Number]
            "Multiplies a variable by a number, wrapping at 256.";
        0xA6 MulV "mul.v" [Var => Update, Var]
            "Multiplies the first variable by the second, wrapping at 256.";
        0xA7 DivN "div.n" [Var => Update, Number] "Divides a variable by a number.";
        0xA8 DivV "div.v" [Var => Update, Var] "Divides the first variable by the second.";
        0xA9 CloseWindow "close.window" [] "Closes a window that f15 left open.";
        0xAA SetSimple "set.simple" [Number]
            "Makes saving and restoring use the name in a string, without asking. With AGI256, draws the bitmap that a variable names.";
        0xAB PushScript "push.script" []
            "Marks the record of loads and draws. With AGI Mouse, reads the mouse into v27 to v29.";
        0xAC PopScript "pop.script" [] "Cuts the record of loads and draws back to the mark.";
        0xAD HoldKey "hold.key" [] "Makes ego walk only while a direction key is held.";
        0xAE SetPriBase "set.pri.base" [Number]
            "Sets the row at which priority 5 begins, and spreads the bands below it.";
        0xAF DiscardSound "discard.sound" [Resource(Sound)] "Unloads a sound.";
        0xB0 HideMouse "hide.mouse" [] "Does nothing on a PC.";
        0xB1 AllowMenu "allow.menu" [Number] "Holds the menu back (0) or lets it open.";
        0xB2 ShowMouse "show.mouse" [] "Does nothing on a PC.";
        0xB3 FenceMouse "fence.mouse" [Number, Number, Number, Number] "Does nothing on a PC.";
        0xB4 MousePosn "mouse.posn" [Var => Write, Var => Write] "Does nothing on a PC.";
        0xB5 ReleaseKey "release.key" [] "Undoes `hold.key`.";
    }
    ports {
        0x8F MaxDrawn "max.drawn" [Number] "Makes room for so many objects on the screen.";
        0xAF FadeSound "fade.sound" [Number] "Fades the sound out, at a pace.";
        0xB0 FadeSoundV "fade.sound.v" [Var] "`fade.sound` with a variable.";
        0xB6 ShiftClick "shift.click" [Number, Number]
            "Shifts the place to which a click sends ego by two signed amounts.";
    }
}

impl Action {
    /// The action that does the same with numbers in place of some of this one's variables.
    pub const fn plain_form(self) -> Self {
        use Action::*;
        match self {
            AssignV => AssignN,
            AddV => AddN,
            SubV => SubN,
            MulV => MulN,
            DivV => DivN,
            LIndirectV => LIndirectN,
            SetV => Set,
            ResetV => Reset,
            ToggleV => Toggle,
            NewRoomV => NewRoom,
            LoadLogicsV => LoadLogics,
            CallV => Call,
            LoadViewV => LoadView,
            DiscardViewV => DiscardView,
            GetV => Get,
            PutV => Put,
            PrintV => Print,
            PrintAtV => PrintAt,
            ShowObjV => ShowObj,
            DisplayV => Display,
            AddToPicV => AddToPic,
            SetViewV => SetView,
            SetLoopV => SetLoop,
            SetCelV => SetCel,
            SetPriorityV => SetPriority,
            PositionV => Position,
            RepositionToV => RepositionTo,
            MoveObjV => MoveObj,
            FadeSoundV => FadeSound,
            plain => plain,
        }
    }

    /// The plain form, with the variables that it does not take replaced by their values.
    #[inline]
    pub fn with_values<T: Copy>(
        self,
        mut operands: [T; super::MOST_OPERANDS],
        value_of: impl Fn(T) -> T,
    ) -> (Self, [T; super::MOST_OPERANDS]) {
        let plain = self.plain_form();
        if plain != self {
            let kinds = self.operands().iter().zip(plain.operands());
            for (operand, (own, plain)) in operands.iter_mut().zip(kinds) {
                if own != plain {
                    *operand = value_of(*operand);
                }
            }
        }
        (plain, operands)
    }
}
