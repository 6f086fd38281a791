#include "rps/player_process.h"

#include "base/text.h"

#include <string.h>
#include <sys/mman.h>

enum { LONGEST_NAME = 60, LONGEST_CHARACTER = 4 };

seat seat_new(size_t lanes, size_t rounds, const guint64 *seeds)
{
    seat place = {.lanes = lanes, .rounds = rounds};
    place.shared = sandbox_share(board_size(lanes, rounds), &place.fd);
    place.shared->lanes = (uint32_t)lanes;
    place.shared->rounds = (uint32_t)rounds;
    memcpy(place.shared->seeds, seeds, lanes * sizeof *seeds);
    return place;
}

void seat_close_fd(seat *place)
{
    if (place->fd)
        close(place->fd);
    place->fd = 0;
}

void seat_free(seat *place)
{
    seat_close_fd(place);
    munmap(place->shared, board_size(place->lanes, place->rounds));
}

sandbox_spec seat_spec(const seat *place, const char *const *argv, const char *library)
{
    /* malloc gives zeros, and never another match's data. */
    return (sandbox_spec){
        .role = SANDBOX_PROGRAM,
        .argv = argv,
        .environment = {"GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=255"},
        .folder = sandbox_shared_folder(),
        .shared = place->fd,
        .library = library,
        .cpu_seconds = MATCH_CPU_SECONDS,
        .memory = MATCH_MEMORY + HOST_MEMORY};
}

size_t seat_lane(const seat *place)
{
    return place->shared->lane % place->lanes;
}

char *seat_full_name(const seat *place)
{
    char copy[NAME_SIZE] = "";
    memcpy(copy, place->shared->name, NAME_SIZE - 1);
    const char *end = NULL;
    /* The board may have cut a long name in the middle of a character. */
    if (!g_utf8_validate(copy, -1, &end) && end - copy >= NAME_SIZE - LONGEST_CHARACTER)
        copy[end - copy] = '\0';
    return text_safe(g_strstrip(copy));
}

char *seat_name(const seat *place)
{
    g_autofree char *name = seat_full_name(place);
    return text_brief(name, LONGEST_NAME);
}

const char *move_name(int move)
{
    static const char *const names[] = {"rock", "paper", "scissors"};
    return move < ILLEGAL_MOVE ? names[move] : "an illegal move";
}
