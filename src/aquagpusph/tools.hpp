// The dialect's types of tool, each as one of the server's.
#pragma once

#include "aquagpusph/context.hpp"

namespace sphlume::aquagpusph {

using Made = std::shared_ptr<Tool>;

/// A tool that is a function.
Made make_step(Access access, std::function<void()> run);

/// Fills the server's list for each step, and then runs the top-level code of the Python tools.
void build_tools(Context& context);

// Each takes an element that has all its attributes.
Made make_set_scalar(const Element& element, Context& context);
Made make_assert(const Element& element, Context& context);
Made make_block(const Element& element, Context& context);
Made make_copy(const Element& element, Context& context);
Made make_set(const Element& element, Context& context);
Made make_reduction(const Element& element, Context& context);
Made make_sort(const Element& element, Context& context);
Made make_link_list(const Element& element, Context& context);
Made make_mpi_sync(const Element& element, Context& context);
Made make_kernel(const Element& element, Context& context);
Made make_screen_report(const Element& element, Context& context);
Made make_file_report(const Element& element, Context& context);
Made make_particles_report(const Element& element, Context& context);
Made make_dump(const Element& element, Context& context);
Made make_performance_report(const Element& element, Context& context);

}  // namespace sphlume::aquagpusph
