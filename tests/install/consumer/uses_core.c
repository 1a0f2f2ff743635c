// Fires one second of the rifle, and prints the version and the shots.
#include <boresight/boresight.h>

#include <stdio.h>

int main(void) {
    bore_weapon_def rifle;
    bore_gun_def def = bore_default_gun_def();
    def.weapons = &rifle;
    def.weapon_count = 1;
    bore_gun *gun = bore_weapon_built_in(&rifle, "rifle", NULL) ? bore_gun_create(&def, NULL) : NULL;
    if (!gun) {
        return 1;
    }
    bore_gun_state state = bore_gun_new_state(gun);
    bore_gun_input input = bore_default_gun_input();
    input.trigger = true;
    printf("%s fired %d\n", bore_version(), (int)bore_gun_update(gun, &state, &input, 1, NULL).shot_count);
    bore_gun_destroy(gun);
    return 0;
}
