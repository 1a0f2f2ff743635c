#include "client.h"

// Empties the rifle from the hip and through the sights while moving, then pumps the shotgun.
static command scripted_command(int tick) {
    int second = tick / 60;
    bool has_shotgun = second >= 12;
    return (command){
        .buttons = {.weapon = has_shotgun,
                    .trigger = second >= 1 && second < 18 && (has_shotgun ? tick % 20 < 10 : second % 6 != 5),
                    .ads = second % 4 >= 2,
                    .speed_mps = (float)(second % 3)},
        .look_right = second % 2 ? 0.4F : -0.3F};
}

static void play(client *self) {
    command *order = &self->commands[self->ticks_done];
    *order = scripted_command(self->ticks_done);
    run_command(&self->self, order, self->seed);
    self->gun_hashes[self->ticks_done++] = gun_state_hash(&self->self);

    for (bore_gun_event event; order->shot_count < MAX_SHOTS && bore_gun_next_event(&self->self.events, &event);) {
        if (event.type == BORE_GUN_SHOT) {
            claimed_shot *claimed = &order->shots[order->shot_count++];
            claimed->shot = event.shot;
            for (int i = 0; i < event.shot.pellets && i < MAX_PELLETS; i++) {
                claimed->pellets[i] = bore_gun_pellet(bore_shooter_gun(self->self.shooter), &event.shot, i);
            }
            self->shots++;
        }
    }
}

void client_tick(client *self, client_packet *packet) {
    if (self->ticks_done < MATCH_TICKS) {
        play(self);
    }
    packet->first_tick = self->ticks_confirmed;
    packet->count = 0;
    while (packet->count < MAX_COMMANDS && packet->first_tick + packet->count < self->ticks_done) {
        packet->commands[packet->count] = self->commands[packet->first_tick + packet->count];
        packet->count++;
    }
}

// After a desync, a game would ask for the server's state (bore_gun_state_save), load it, and replay its later
// commands.
void client_receive(client *self, const server_packet *packet) {
    if (packet->ticks_done > self->ticks_confirmed && packet->ticks_done <= self->ticks_done) {
        self->ticks_confirmed = packet->ticks_done;
        self->desyncs += self->gun_hashes[packet->ticks_done - 1] != packet->gun_hash;
    }
}
