import{ot as e}from"./State-BDrXmf4d.js";import{i,o,r}from"./BufferResource-DPDb-a2V.js";var t={i32:{align:4,size:4},u32:{align:4,size:4},f32:{align:4,size:4},f16:{align:2,size:2},"vec2<i32>":{align:8,size:8},"vec2<u32>":{align:8,size:8},"vec2<f32>":{align:8,size:8},"vec2<f16>":{align:4,size:4},"vec3<i32>":{align:16,size:12},"vec3<u32>":{align:16,size:12},"vec3<f32>":{align:16,size:12},"vec3<f16>":{align:8,size:6},"vec4<i32>":{align:16,size:16},"vec4<u32>":{align:16,size:16},"vec4<f32>":{align:16,size:16},"vec4<f16>":{align:8,size:8},"mat2x2<f32>":{align:8,size:16},"mat2x2<f16>":{align:4,size:8},"mat3x2<f32>":{align:8,size:24},"mat3x2<f16>":{align:4,size:12},"mat4x2<f32>":{align:8,size:32},"mat4x2<f16>":{align:4,size:16},"mat2x3<f32>":{align:16,size:32},"mat2x3<f16>":{align:8,size:16},"mat3x3<f32>":{align:16,size:48},"mat3x3<f16>":{align:8,size:24},"mat4x3<f32>":{align:16,size:64},"mat4x3<f16>":{align:8,size:32},"mat2x4<f32>":{align:16,size:32},"mat2x4<f16>":{align:8,size:16},"mat3x4<f32>":{align:16,size:48},"mat3x4<f16>":{align:8,size:24},"mat4x4<f32>":{align:16,size:64},"mat4x4<f16>":{align:8,size:32}};function a(e){let i=e.map(e=>({data:e,offset:0,size:0})),o=0;for(let e=0;e<i.length;e++){let r=i[e],a=t[r.data.type].size,n=t[r.data.type].align;if(!t[r.data.type])throw Error(`[Pixi.js] WebGPU UniformBuffer: Unknown type ${r.data.type}`);r.data.size>1&&(a=Math.max(a,n)*r.data.size),o=Math.ceil(o/n)*n,r.size=a,r.offset=o,o+=a}return o=Math.ceil(o/16)*16,{uboElements:i,size:o}}function n(e,i){let{size:o,align:r}=t[e.data.type],a=(Math.max(o,r)-o)/4,n=e.data.type.indexOf(`i32`)>=0?`dataInt32`:`data`;return`
         v = uv.${e.data.name};
         ${i===0?``:`offset += ${i};`}

         arrayOffset = offset;

         t = 0;

         for(var i=0; i < ${e.data.size}; i++)
         {
             for(var j = 0; j < ${o/4}; j++)
             {
                 ${n}[arrayOffset++] = v[t++];
             }
             ${a===0?``:`arrayOffset += ${a};`}
         }
     `}function s(e){return i(e,r,n)}var c=class extends o{constructor(){super({createUboElements:a,generateUboSync:s})}};c.extension={type:[e.WebGPUSystem],name:`ubo`};export{t as n,c as t};