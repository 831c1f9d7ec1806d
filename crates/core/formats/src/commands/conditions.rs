use super::Access::*;
use super::Operand::*;

command_table! {
    /// A command that is true or false, inside an `if`.
    Test {
        0x00 ReturnFalse "return.false" [] "Never holds.";
        0x01 EqualN "equaln" [Var, Number] "A variable equals a number.";
        0x02 EqualV "equalv" [Var, Var] "Two variables are equal.";
        0x03 LessN "lessn" [Var, Number] "A variable is less than a number.";
        0x04 LessV "lessv" [Var, Var] "The first variable is less than the second.";
        0x05 GreaterN "greatern" [Var, Number] "A variable is greater than a number.";
        0x06 GreaterV "greaterv" [Var, Var] "The first variable is greater than the second.";
        0x07 IsSet "isset" [Flag] "A flag is set.";
        0x08 IsSetV "issetv" [Var => ReadThrough(Flag)]
            "The flag that a variable names is set.";
        0x09 Has "has" [Item] "The player carries an item.";
        0x0A ObjInRoom "obj.in.room" [Item, Var] "An item is in the room that a variable names.";
        0x0B Posn "posn" [Object, Number, Number, Number, Number]
            "The left end of an object's baseline is in a box (left, top, right, bottom).";
        0x0C Controller "controller" [Controller]
            "A controller's key was pressed, or its menu item chosen.";
        0x0D HaveKey "have.key" [] "A key has been pressed.";
        0x0E Said "said" []
            "The typed line is made of these word groups, given as a count and 16-bit numbers.";
        0x0F CompareStrings "compare.strings" [String, String]
            "Two strings are equal, but for case, spaces and some punctuation.";
        0x10 ObjInBox "obj.in.box" [Object, Number, Number, Number, Number]
            "All of an object's baseline is in a box.";
        0x11 CenterPosn "center.posn" [Object, Number, Number, Number, Number]
            "The middle of an object's baseline is in a box.";
        0x12 RightPosn "right.posn" [Object, Number, Number, Number, Number]
            "The right end of an object's baseline is in a box.";
    }
    ports {
        0x13 WalksToClick "walks.to.click" [] "Ego is on its way to where the player clicked.";
    }
}
