#include "server.h"

static void judge(server *self, const claimed_shot *claimed) {
    bore_claim claim = bore_default_claim();
    claim.shot = claimed->shot;
    claim.pellets = claimed->pellets;
    claim.pellet_count = claimed->shot.pellets < MAX_PELLETS ? claimed->shot.pellets : MAX_PELLETS;

    bore_error why;
    bore_verdict verdict = bore_gun_judge(&self->remote.events, &claim, &why);
    if (verdict == BORE_CLAIM_ACCEPTED) {
        self->accepted++; // Trace the pellets here, in the frame `self->remote.result.camera.aim`.
    } else if (self->rejected++ == 0) {
        self->first_rejection = verdict;
        self->why = why;
    }
}

server_packet server_receive(server *self, const client_packet *packet, int tick) {
    for (int i = 0; i < packet->count && i < MAX_COMMANDS; i++) {
        // Each tick runs once and in order. None runs early, so a client gains nothing by speeding up its clock.
        if (packet->first_tick == self->ticks_done - i && self->ticks_done <= tick) {
            const command *order = &packet->commands[i];
            run_command(&self->remote, order, self->seed);
            self->fired += (int)self->remote.result.gun.shot_count;
            for (int shot = 0; shot < order->shot_count && shot < MAX_SHOTS; shot++) {
                judge(self, &order->shots[shot]);
            }
            self->ticks_done++;
        }
    }
    return (server_packet){self->ticks_done, gun_state_hash(&self->remote)};
}
