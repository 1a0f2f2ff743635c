// Pairs a mount with a weapon by their names.
#include "boresight/rig.h"

#include "base/text.h"

bool bore_setup_mount_suits(const char *mount_name, const char *weapon_name) {
    return mount_name && weapon_name && bore_holds_folded(mount_name, weapon_name);
}
