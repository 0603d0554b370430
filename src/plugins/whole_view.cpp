#include "plugins/whole_view.hpp"

namespace sphlume {

WholeView::Request WholeView::share(const Request& request) {
  using Head = std::array<std::uint64_t, 4>;
  Head head{static_cast<std::uint64_t>(request.verb), request.number, request.name.size(),
            request.sets.size()};
  Bytes message = to_bytes(std::span<const std::uint64_t>(head));
  for (const auto part : {std::as_bytes(std::span(request.name)), std::as_bytes(std::span(request.sets)),
                          std::span(request.values)})
    message.insert(message.end(), part.begin(), part.end());
  message = ranks_.broadcast(message);
  std::memcpy(head.data(), message.data(), sizeof head);
  const auto rest = std::span<const std::byte>(message).subspan(sizeof head);
  return {static_cast<Verb>(head[0]), from_bytes<std::string>(rest.first(head[2])),
          from_bytes<std::string>(rest.subspan(head[2], head[3])), head[1],
          to_bytes(rest.subspan(head[2] + head[3]))};
}

Bytes WholeView::do_own_part(const Request& request, std::span<const std::byte> rows) {
  const auto& [verb, name, sets, number, values] = request;
  const auto by_id = [&] { return IdMerge(own_.read_bytes("id", request.sets), ranks_); };
  if (verb == Verb::count) return to_bytes<size_t>(std::array{ranks_.sum(own_.count(sets))});
  if (verb == Verb::read_field) return by_id().merge(own_.read_bytes(name, sets), row_bytes(name));
  if (verb == Verb::write_field) own_.write_bytes(name, sets, by_id().split(rows));
  if (verb == Verb::write) own_.write_bytes(name, sets, values);
  if (verb == Verb::write_part) own_.write_part(name, number, values);
  if (verb == Verb::stop) own_.stop();
  if (verb == Verb::launch) {
    const auto threads = from_bytes<std::vector<size_t>>(values);
    launch_own_(number, threads.empty() ? std::nullopt : std::optional(threads.front()));
  }
  return {};
}

Bytes WholeView::carry_out(const Request& request, std::span<const std::byte> rows) {
  Bytes answer;
  try {
    ranks_.together([&] { answer = do_own_part(request, rows); });
  } catch (const std::runtime_error&) {
    if (ranks_.is_first()) throw;
  }
  return answer;
}

void WholeView::run(const std::function<void()>& tool) {
  if (ranks_.is_first()) tool();
  for (Request request = share({}); request.verb != Verb::leave; request = share({})) carry_out(request);
}

void WholeView::launch(size_t kernel, std::optional<size_t> threads) {
  ask({.verb = Verb::launch,
       .number = kernel,
       .values = threads ? to_bytes<size_t>(std::array{*threads}) : Bytes()});
}

size_t WholeView::count(const std::string& sets) {
  return from_bytes<std::vector<size_t>>(ask({.verb = Verb::count, .sets = sets})).front();
}

std::vector<std::byte> WholeView::read_bytes(const std::string& name, const std::string& sets) {
  return find(name).is_field() ? ask({Verb::read_field, name, sets}) : own_.read_bytes(name, sets);
}

void WholeView::write_bytes(const std::string& name, const std::string& sets,
                            std::span<const std::byte> values) {
  check_write(name, sets, values.size());
  find(name).is_field() ? ask({Verb::write_field, name, sets}, values)
                        : ask({Verb::write, name, sets, 0, to_bytes(values)});
}

void WholeView::write_part(const std::string& name, size_t first, std::span<const std::byte> values) {
  ask({Verb::write_part, name, "", first, to_bytes(values)});
}

void WholeView::stop() { ask({Verb::stop}); }

}  // namespace sphlume
