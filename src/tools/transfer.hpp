// What `copy` and `unsort` share: `in` and `out`, of one type and length.
#pragma once

#include "launch/operands.hpp"

namespace sphlume {

class Transfer : public Tool {
 public:
  Transfer(const Declaration& declaration, CalcServer& server)
      : in_(input_operand(declaration, "in", server)),
        out_(output_operand(declaration, "out", in_.type, server)),
        source_(in_),
        target_(out_) {
    if (in_.extent != out_.extent)
      server.require_one_rank(declaration.element.where,
                              "each has a part of a field and the whole of an array");
    require_room(in_, out_, declaration.element.where, server);
    if (&in_ == &out_)
      throw CaseError(declaration.element.where, "'in' and 'out' must be different variables.");
  }

  static std::vector<Attribute> attributes() {
    return {{"in", "name", "A field or an array to read", true},
            {"out", "name", "A different field or array to write, of the same type and length as the input",
             true}};
  }

  [[nodiscard]] Access access() const override {
    Access access;
    access.read_buffer(in_);
    access.write_buffer(out_);
    return access;
  }

  void prepare(CalcServer& server) override {
    source_.prepare(server);
    target_.prepare(server);
  }

  void run(CalcServer& server) override {
    move(source_.open(server), target_.open(server), server);
    target_.commit(server);
  }

 protected:
  virtual void move(const Buffer& from, const Buffer& to, CalcServer& server) = 0;

  const Variable& in_;
  const Variable& out_;

 private:
  PlainView source_, target_;
};

}  // namespace sphlume
