// What the words of a joint's, mesh's or clip's name mean.
#ifndef BORE_NAMES_WORDS_H
#define BORE_NAMES_WORDS_H

#include <stdint.h>

/// A set of the meanings below.
typedef uint64_t bore_words;

#define WORD(bit) ((bore_words)1 << (bit))

#define WORD_LEFT WORD(0)
#define WORD_RIGHT WORD(1)
#define WORD_CONTROL WORD(2) // Drives or marks the body, and is no part of it: IK targets, poles, importers' pivots.
#define WORD_TWIST WORD(3)
#define WORD_EXTRA WORD(4) // Rides on the body: correctives, end markers, hair, clothes, wings.
#define WORD_SOCKET WORD(5)

#define WORD_CLAVICLE WORD(6)
#define WORD_SHOULDER WORD(7)
#define WORD_UPPER_ARM WORD(8)
#define WORD_ARM WORD(9)
#define WORD_FOREARM WORD(10)
#define WORD_HAND WORD(11)
#define WORD_FINGER WORD(12)
#define WORD_HIPS WORD(13)
#define WORD_SPINE WORD(14)
#define WORD_NECK WORD(15)
#define WORD_HEAD WORD(16)
#define WORD_EYE WORD(17)
#define WORD_CAMERA WORD(18)
#define WORD_LEG WORD(19)
#define WORD_FOOT WORD(20)
#define WORD_ROOT WORD(21)

#define WORD_MUZZLE WORD(22)
#define WORD_BARREL WORD(23)
#define WORD_GUN WORD(24)
#define WORD_BOW WORD(25)
#define WORD_ARROW WORD(26)
#define WORD_WEAPON WORD(27)
#define WORD_MELEE WORD(28) // Held, but not fired.
#define WORD_EFFECT WORD(29)
#define WORD_STOWED WORD(30)
#define WORD_ONE_HANDED WORD(31)
#define WORD_TWO_HANDED WORD(32)

#define WORD_AIM WORD(33)
#define WORD_SHOOT WORD(34)
#define WORD_STEADY WORD(35)
#define WORD_BUSY WORD(36) // A clip that does something besides aiming ahead.

#define WORD_SIGHT WORD(37)
#define WORD_FRONT WORD(38)
#define WORD_REAR WORD(39)

#define WORD_RANGED WORD(40)
#define WORD_ADS WORD(41)
#define WORD_FIRE WORD(42)
#define WORD_IDLE WORD(43)
#define WORD_RELOAD WORD(44)
#define WORD_EMPTY WORD(45)
#define WORD_EQUIP WORD(46)
#define WORD_UNEQUIP WORD(47)
#define WORD_INSPECT WORD(48)
#define WORD_WALK WORD(49)
#define WORD_SPRINT WORD(50)
#define WORD_ENTER WORD(51)
#define WORD_EXIT WORD(52)
#define WORD_ASKEW WORD(53)  // A clip that aims up or down.
#define WORD_BODILY WORD(54) // A clip that takes a whole body, such as a jump.
#define WORD_UNARMED WORD(55)

#define WORD_LOOSE WORD(57) // Of the extras, those that hang or stick out, and are no part of the flesh.
#define WORD_CYCLE WORD(58) // Working a pump or a bolt.

#define WORD_GRIP WORD(60)
#define WORD_FOREGRIP WORD(61)
#define WORD_STOCK WORD(62)
#define WORD_MECHANISM WORD(63) // Makes a gun's "handle" no grip.

#define WORD_THUMB WORD(56)

#define WORDS_SIDE (WORD_LEFT | WORD_RIGHT)
#define WORDS_ARM (WORD_CLAVICLE | WORD_SHOULDER | WORD_UPPER_ARM | WORD_ARM | WORD_FOREARM | WORD_HAND)
#define WORDS_TRUNK (WORD_HIPS | WORD_SPINE | WORD_NECK | WORD_HEAD)
#define WORDS_HELD (WORD_GUN | WORD_BOW | WORD_ARROW | WORD_MELEE)
#define WORDS_WEAPON (WORDS_HELD | WORD_WEAPON | WORD_MUZZLE | WORD_BARREL)

/// Matches whole words, whatever their case, separators, namespace and numbering. `name` may be NULL.
bore_words bore_words_of(const char *name);

/// How many of the words of `a` are in `b` too, namespaces included, leaving out those with an `ignored` meaning.
int bore_words_in_common(const char *a, const char *b, bore_words ignored);

#endif
