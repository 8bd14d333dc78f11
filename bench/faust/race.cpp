// Plays the patch in "patch.h" for so many frames, in blocks of 256.
//
//   race FRAMES samples   writes its first channel as raw floats
//   race FRAMES           plays it for each line of input, and prints the nanoseconds taken

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include <faust/dsp/dsp.h>
#include <faust/gui/UI.h>
#include <faust/gui/meta.h>

#include "patch.h"

namespace {

constexpr int block = 256;
mydsp patch;
alignas(64) float channels[2][block];

template <typename Listener> void play(long frames, Listener listen) {
    float* outputs[] = {channels[0], channels[1]};
    for (long done = 0; done < frames; done += block) {
        patch.compute(block, nullptr, outputs);
        listen();
    }
}

} // namespace

int main(int count, char** arguments) {
    const long frames = count > 1 ? std::atol(arguments[1]) : 0;
    patch.init(48000);
    if (count > 2) {
        play(frames, [] { std::fwrite(channels[0], sizeof(float), block, stdout); });
        return 0;
    }
    while (std::getchar() != EOF) {
        patch.instanceClear();
        const auto start = std::chrono::steady_clock::now();
        play(frames, [] { asm volatile("" : : "r"(channels) : "memory"); });
        const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
        std::printf("%f\n", taken.count());
        std::fflush(stdout);
    }
}
