"""Starting a network from saved weights, so that it need not learn edges and numerals again."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

_SPREAD = 0.05  # of a filter's weights, which sets how far one step turns it


def copy_convolutions(network: nn.Module, saved: Path, examples: Tensor) -> None:
    """Saving folds each batch norm into its convolution. The examples serve to part them again."""
    graph = onnx.load(saved).graph
    values = {v.name: torch.tensor(onnx.numpy_helper.to_array(v)) for v in graph.initializer}
    folded = [
        [values[at] for at in node.input[1:]] for node in graph.node if node.op_type == "Conv"
    ]
    convolutions = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
    norms = [layer for layer in network.modules() if isinstance(layer, nn.BatchNorm2d)]
    hooks = []
    with torch.no_grad():
        for convolution, norm, (weight, bias) in zip(convolutions, norms, folded, strict=False):
            scale = weight.flatten(1).std(1) / _SPREAD + 1e-8
            convolution.weight.copy_(weight / scale[:, None, None, None])

            def match(
                norm: nn.Module, inputs: tuple[Tensor], scale: Tensor = scale, bias: Tensor = bias
            ) -> None:
                norm.weight.copy_(inputs[0].std((0, 2, 3)) * scale)
                norm.bias.copy_(inputs[0].mean((0, 2, 3)) * scale + bias)

            hooks.append(norm.register_forward_pre_hook(match))
        network(examples)
    for hook in hooks:
        hook.remove()
