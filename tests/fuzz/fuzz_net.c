// What a peer can send: snapshots, saved states and claims. The input is a script that plays a shooter, and spoils its
// bytes on their way. Checksums are then mended, as a dishonest peer would mend them.
#include "boresight/proxy.h"
#include "boresight/referee.h"
#include "boresight/rollback.h"
#include "fuzz/fuzz.h"
#include "fuzz/recruit.h"
#include "math/hash.h"
#include "runtime/net/snapshot.h"
#include "runtime/net/sound_state.h"

/// Changes a few floats or bytes, and may cut the end off. Returns the size.
static size_t spoil(feed *source, void *bytes, size_t size) {
    feed_floats(source, bytes, size);
    for (size_t left = feed_below(source, 4); left > 0; left--) {
        size_t at = feed_below(source, size);
        ((uint8_t *)bytes)[at] = feed_byte(source);
    }
    return feed_byte(source) == UINT8_MAX ? feed_below(source, size) : size;
}

static void mend(uint8_t *bytes, size_t size) {
    const size_t check_size = sizeof(uint64_t);
    if (size >= check_size) {
        word_to_bytes(hash_bytes(0, bytes, size - check_size), bytes + size - check_size, check_size);
    }
}

static void send_snapshot(feed *source, soldier *player, bore_proxy_state *proxy) {
    recruit_step(player, source);
    if (player->result.bad_input) {
        return;
    }
    bore_shooter_job job = {player->shooter, &player->state, &player->input, NULL, &player->result, NULL};
    bore_snapshot snapshot = bore_shooter_snapshot(job.shooter, job.state, job.input, job.result);
    size_t size = spoil(source, snapshot.bytes, sizeof snapshot.bytes);
    bore_snapshot_seal(bore_shooter_gun(player->shooter), &snapshot);
    bore_proxy_state before = *proxy;
    bore_error error = {0};
    if (!succeeded(bore_proxy_receive(player->shooter, proxy, snapshot.bytes, size, &error), &error)) {
        REQUIRE(SAME_BITS(*proxy, before) && !strstr(error.message, "checksum"));
    }
}

static void play_proxy(feed *source, soldier *player, bore_proxy_state *proxy) {
    bore_proxy_input input = bore_default_proxy_input();
    FEED_AMONG(source, &input.delay_s, &input.landing_speed_mps, &input.lock, &input.wall_distance_m,
               XYZ(input.body.position), XYZ(input.body.forward), XYZ(input.body.up), XYZ(input.wall_normal),
               &input.camera_up.y, &input.layer_weight);
    bore_proxy_state before = *proxy;
    pose posed = player->body.animated;
    bore_proxy_result result;
    bore_proxy_update_batch(&(bore_proxy_job){player->shooter, proxy, &input, posed.joints, &result}, 1,
                            feed_step_s(source), player->scratch);
    if (result.waiting || result.shown.bad_input) {
        REQUIRE(SAME_BITS(*proxy, before) && SAME_BITS(posed, player->body.animated));
    }
    REQUIRE(result.event_count >= 0 && result.event_count <= BORE_PROXY_EVENTS);
    REQUIRE(all_finite(&posed, sizeof posed) && bore_aim_state_is_sound(&proxy->body.aim));
    REQUIRE(all_finite(proxy->offsets, sizeof proxy->offsets) && isfinite(proxy->time_s));
    for (int32_t i = 0; i < result.event_count; i++) {
        bore_offset pellet = bore_gun_pellet(bore_shooter_gun(player->shooter), &result.events[i].shot, 0);
        REQUIRE(all_finite(&pellet, sizeof pellet));
    }
}

static void send_state(feed *source, soldier *player) {
    const bore_gun *gun = bore_shooter_gun(player->shooter);
    bore_shooter_state *state = &player->state;
    uint8_t bytes[sizeof *state + BORE_SAVED_OVERHEAD];
    size_t part = feed_below(source, 3);
    size_t size = part == 0   ? bore_shooter_state_save(player->shooter, state, bytes, sizeof bytes)
                  : part == 1 ? bore_gun_state_save(gun, &state->gun, bytes, sizeof bytes)
                              : bore_aim_state_save(&state->aim, bytes, sizeof bytes);
    size = spoil(source, bytes, size);
    mend(bytes, size);
    bore_shooter_state before = *state;
    bore_error error = {0};
    bool loaded = part == 0   ? bore_shooter_state_load(player->shooter, state, bytes, size, &error)
                  : part == 1 ? bore_gun_state_load(gun, &state->gun, bytes, size, &error)
                              : bore_aim_state_load(&state->aim, bytes, size, &error);
    if (!succeeded(loaded, &error)) {
        REQUIRE(SAME_BITS(*state, before) && !strstr(error.message, "checksum"));
    }
}

static void send_claim(feed *source, soldier *player) {
    const bore_gun *gun = bore_shooter_gun(player->shooter);
    bore_gun_input input = bore_default_gun_input();
    feed_gun_input(source, &input);
    if (input.hold_breath) {
        bore_gun_pick_up(gun, &player->state.gun, input.weapon);
    }
    bore_gun_events events;
    bore_gun_update(gun, &player->state.gun, &input, recruit_step_s(source), &events);

    bore_claim claim = bore_default_claim();
    bore_gun_events copy = events;
    for (bore_gun_event event; claim.shot.pellets == 0 && bore_gun_next_event(&copy, &event);) {
        claim.shot = event.shot;
    }
    spoil(source, &claim.shot, sizeof claim.shot);
    bore_offset pellet = bore_gun_pellet(gun, &claim.shot, 0);
    claim.pellets = &pellet;
    claim.pellet_count = 1;
    spoil(source, &claim.first_pellet, sizeof claim.first_pellet);
    claim.pellet_indices = feed_byte(source) & 1 ? &claim.first_pellet : NULL;
    FEED_AMONG(source, &pellet.forward, &pellet.right, &pellet.up, &claim.tolerance_deg, &claim.speed_tolerance_mps);
    bore_error why = {0};
    bore_verdict verdict = bore_gun_judge(&events, &claim, &why);
    REQUIRE(bore_verdict_name(verdict) != NULL);
    succeeded(verdict == BORE_CLAIM_ACCEPTED, &why);
    REQUIRE(bore_gun_judge(&events, &claim, NULL) != BORE_CLAIM_ACCEPTED);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    feed source = {data, size};
    soldier *player = recruit_new();
    bore_proxy_state proxy = bore_default_proxy_state();
    while (source.left > 0) {
        switch (feed_below(&source, 4)) {
        case 0:
            send_snapshot(&source, player, &proxy);
            play_proxy(&source, player, &proxy);
            break;
        case 1:
            send_snapshot(&source, player, &proxy);
            break;
        case 2:
            send_state(&source, player);
            recruit_step(player, &source);
            break;
        default:
            send_claim(&source, player);
        }
    }
    return 0;
}
